from datetime import timedelta

from django.utils import timezone

from games.dailies.actions.sets import new_seed
from games.dailies.models import PuzzleSet
from games.engine.rules import rules_for
from games.events.actions.making import create_event
from games.events.actions.playing import start_event
from tests.support.play import play

HOURS = timedelta(hours=2)


def make_event(maker, league=None, game="tower", pars=None, title="Homework", **fields):
    """An event that is open for two hours from now. With no league it is the site's."""
    solver = rules_for(game).solver
    pars = pars or ((2, 3, 4) if game == "tower" else (8, 9))
    puzzles = [solver.generate_one(f"{place:064x}", par) for place, par in enumerate(pars)]
    opens_at = fields.pop("opens_at", timezone.now())
    fields = {"title": title, "opens_at": opens_at, "closes_at": opens_at + HOURS, **fields}
    puzzle_set = PuzzleSet(game=game, seed=new_seed(), puzzles=puzzles)
    return create_event(maker, league, puzzle_set, **fields)


def play_event(player, event, **how):
    run, _ = start_event(player, event)
    return play(run, **how)
