from datetime import timedelta

import pytest
from django.urls import reverse

from games.accounts.actions.deleting import delete_player
from games.accounts.models import Player
from games.races.models import RACE_LENGTH, Ghost
from games.runs.actions.starting import start_practice
from games.runs.models import Mode, Run, Verdict
from games.runs.queries.records import best_score
from tests.support.play import account, play, play_daily
from tests.support.rooms import open_room, start_race

pytestmark = pytest.mark.usefixtures("db", "clock")


def practised(game="tower", **how):
    return play(start_practice(account("Ada"), game), **how)


def race_ghost(client, original):
    return client.post(f"/runs/{original.pk}/ghost", follow=True)


def race_any_ghost(client, game="tower"):
    return client.post(f"/games/{game}/race", {"against": "ghost"}, follow=True)


def ghost_run():
    return Run.objects.get(mode=Mode.GHOST)


def test_a_ghost_repeats_a_runs_pace_on_its_set(client):
    original = practised(solve=2, skip=1, move_ms=700)
    page = race_ghost(client, original)

    assert "recording" in page.text
    assert (ghost_run().puzzle_set, ghost_run().closes_at) == (original.puzzle_set, None)
    pace = [(m["number"], m["score"], m["lives"], m["time_ms"]) for m in Ghost.objects.get().pace]
    assert pace == [(1, 2, 3, 1400), (2, 4, 3, 2800), (3, 4, 2, 2800)]
    assert [mark["at_ms"] for mark in page.context["ghost"]["pace"][:2]] == [1400, 2800]


def test_a_reload_finds_the_ghost_where_it_was_however_long_the_break(client, clock):
    race_ghost(client, practised(solve=3))
    play(ghost_run(), solve=1, move_ms=600, resign=False)
    clock.shift(timedelta(hours=1))

    assert client.get(f"/runs/{ghost_run().pk}/race").context["ghost"]["elapsed_ms"] == 1200


def test_a_secret_run_has_no_ghost_even_for_its_own_player(client, clock):
    original = play_daily(account("Ada"), solve=3)
    assert race_ghost(client, original).status_code == 404
    client.force_login(original.player)
    assert race_ghost(client, original).status_code == 409

    clock.shift(timedelta(days=1))
    assert race_ghost(client, original).status_code == 200


def test_a_run_without_a_puzzle_has_no_ghost(client):
    assert race_ghost(client, practised()).status_code == 409


def test_a_racers_ghost_is_met_with_the_same_five_minutes(api, client, clock):
    code, players = open_room(api, ["Ada", "Bob"])
    original, _ = (play(run, solve=1) for run in start_race(code, players, clock))
    race_ghost(client, original)

    run = ghost_run()
    assert abs(run.closes_at - run.begins_at - RACE_LENGTH) < timedelta(seconds=30)


@pytest.mark.parametrize(
    ("solve", "move_ms", "words"),
    [(3, 900, "Ahead of"), (2, 400, "Ahead of"), (2, 500, "Level with"), (1, 100, "Behind")],
)
def test_the_result_says_how_it_went_and_sets_no_best(client, solve, move_ms, words):
    race_ghost(client, practised(solve=2))
    run = play(ghost_run(), solve=solve, move_ms=move_ms)

    assert words in client.get(reverse("result", kwargs={"run_id": run.pk})).text
    assert best_score(run.player, "tower") is None


def test_a_ghost_outlives_its_player_without_their_name(client):
    original = practised(solve=2)
    race_ghost(client, original)
    delete_player(original.player)

    assert client.get(f"/runs/{ghost_run().pk}/race").context["ghost"]["name"] == "A former player"


@pytest.mark.parametrize("game", ["tower", "die"])
def test_an_empty_site_offers_a_pace_setter_and_says_that_it_is_no_person(client, game):
    page = race_any_ghost(client, game)

    assert "not a person" in page.text
    assert len(page.context["ghost"]["pace"]) >= 3
    assert not ghost_run().puzzle_set.is_public
    assert play(ghost_run(), solve=1).puzzle_set.is_public


def test_the_ghost_on_offer_is_on_a_set_that_the_visitor_has_not_met(client):
    practised(solve=3)

    assert race_any_ghost(client).context["ghost"]["name"] == "Ada"
    assert race_any_ghost(client).context["ghost"]["name"] == "Pace-setter"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: Player.objects.update(is_banned=True),
        lambda: Run.objects.update(verdict=Verdict.HELD),
    ],
)
def test_a_questioned_run_is_not_on_offer(client, spoil):
    practised(solve=3)
    spoil()

    assert race_any_ghost(client).context["ghost"]["name"] == "Pace-setter"


def test_a_race_is_against_someone_in_a_known_game(client):
    assert client.post("/games/tower/race", {"against": "time"}).status_code == 400
    assert client.post("/games/chess/race", {"against": "ghost"}).status_code == 404
    assert not Player.objects.exists()
