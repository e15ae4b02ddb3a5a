import json

from django.core.serializers.json import DjangoJSONEncoder

from games.actions.credentials import issue_token
from games.actions.runs import start_daily
from games.models import Player
from games.queries.export import SECTIONS, export_player
from tests.support.play import account, play, solution


def test_whatever_points_at_a_player_is_in_their_download():
    columns = {f"{key.model.__name__}.{key.name}" for key in Player.foreign_keys()}
    assert columns - {"Run.player"} == set(SECTIONS), "Add it to games.queries.export.SECTIONS."


def test_it_holds_the_players_moves_and_no_secret(db, clock):
    alice = account("Alice")
    secret = issue_token(alice, "bot")
    run = play(start_daily(alice, "die")[0], solve=1, resign=False)
    first, *unseen = run.puzzle_set.puzzles
    export = export_player(alice)
    [puzzle] = export["runs"][0]["puzzles"]
    assert puzzle["puzzle"] == first
    assert [move["move"] for move in puzzle["moves"]] == solution("die", first)
    assert export["tokens"][0]["label"] == "bot"
    text = json.dumps(export, cls=DjangoJSONEncoder)
    secrets = [run.puzzle_set.seed, alice.password, secret, alice.tokens.get().digest]
    secrets += [json.dumps(puzzle["grid"]) for puzzle in unseen]
    assert [secret for secret in secrets if secret in text] == []
