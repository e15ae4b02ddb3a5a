"""A stock to train from, and ways to miss."""

from itertools import islice
from random import Random

from games.engine.rules import rules_for
from games.ratings.models import RatedRun
from games.runs.actions.starting import start_practice
from games.training.models import StockPuzzle
from solvers.coach.mistakes import first_mistake
from solvers.people.person import Person
from studies.training import stock_of
from tests.support.play import play

EACH_PAR = {"tower": 16, "die": 8}


def stock_up(game):
    """Puzzles of every par, which one process grades once."""
    StockPuzzle.objects.bulk_create(
        StockPuzzle(game=game, par=each.graded.puzzle["par"], **each.graded._asdict())
        for each in stock_of(game, EACH_PAR[game])
    )


def rate(player, value, game="tower", deviation=80):
    """Give the player that rating, as if their play had earned it."""
    run = play(start_practice(player, game))
    figures = {"value": value, "deviation": deviation, "puzzles": []}
    RatedRun.objects.create(run=run, player=player, game=game, at=run.ended_at, **figures)
    return player


def named_miss(game, description, theme=None):
    """Moves that end the puzzle by a mistake that the coach names, or None if none turns up."""
    rules, random = rules_for(game), Random(0)
    puzzle, most = rules.solver.parse(description), description["par"] if rules.lives else None
    for _ in range(300):
        moves = [move for move, _ in islice(Person(skill=-1.5).moves(puzzle, random), most)]
        if (found := first_mistake(puzzle, moves)) and theme in (None, found.theme.name):
            return moves
    return None
