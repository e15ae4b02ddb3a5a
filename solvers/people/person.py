"""Simulated people, who choose and time their moves by the model."""

from collections.abc import Iterator
from functools import lru_cache
from math import exp, sqrt
from random import Random
from typing import NamedTuple

from solvers.people.difficulty import Place, difficulty, fork_at, shares
from solvers.people.fitted import CROWD, TIMES
from solvers.people.options import Option
from solvers.people.timing import thinking_ms
from solvers.puzzle import Move, Puzzle

# These three are guesses. They shape simulated play, and nothing that judges real play.
_CARE_AFTER_A_SLIP = 0.2
_UNEVENNESS = 0.3
_QUICKEST_MOVE_MS = 250


class Person(NamedTuple):
    """At 0 and 0, the median newcomer."""

    skill: float = 0
    """They slip e^skill times less often."""
    speed: float = 0
    """They are e^speed times as quick."""

    def moves(self, puzzle: Puzzle, random: Random) -> Iterator[tuple[Move, int]]:
        """Each move with the milliseconds before it, until the puzzle is solved or stuck."""
        slowness = random.lognormvariate(-self.speed, TIMES.spread)
        skill, usual_ms = self.skill, thinking_ms(difficulty(puzzle))
        place: Place = (None, puzzle.start)
        while not puzzle.is_solved(place[1]):
            best, others = _choices(puzzle, place)
            keeps_par = random.random() < sum(best.values()) ** exp(-skill)
            if not (among := best if keeps_par or not others else others):
                return
            [chosen] = random.choices(list(among), list(among.values()))
            pause_ms = usual_ms * slowness * random.lognormvariate(0, _UNEVENNESS)
            yield chosen.move, max(_QUICKEST_MOVE_MS, round(pause_ms))
            place, usual_ms = (place[1], chosen.after), TIMES.move_ms
            skill += 0 if keeps_par else _CARE_AFTER_A_SLIP


def newcomer(random: Random) -> Person:
    """One of a crowd like the recorded one, where the quicker slip more."""
    speed = random.gauss(0, CROWD.speed_spread)
    own_spread = sqrt(CROWD.skill_spread**2 - (CROWD.haste * CROWD.speed_spread) ** 2)
    return Person(random.gauss(-CROWD.haste * speed, own_spread), speed)


@lru_cache(maxsize=20_000)
def _choices(puzzle: Puzzle, place: Place) -> tuple[dict[Option, float], dict[Option, float]]:
    """The moves that lead nearer to the goal and those that do not, each with its share."""
    _, found, keeps_par = fork_at(puzzle, place)
    best: dict[Option, float] = {}
    others: dict[Option, float] = {}
    for option, share, kept in zip(found, shares(found), keeps_par, strict=True):
        (best if kept else others)[option] = share
    return best, others
