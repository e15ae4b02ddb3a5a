"""Played puzzles set against the model of people, and the level that they show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import factorial, log

from games.engine.history import PlayedPuzzle
from games.engine.rules import Rules
from games.engine.state import Outcome
from games.engine.values import replace
from solvers.people.difficulty import difficulty, hazard
from solvers.people.fitted import CROWD
from solvers.people.timing import usual_ms

ORDINARY_SLIPS = 6
"""A level starts from this much ordinary play, so that a few lucky puzzles show little."""
# The recordings say nothing of what taking far more or far less time than people does to slips.
_SLOWEST, _QUICKEST = 0.6, 5
_MOVES_A_SLIP = 2  # The wrong move, and the one that mends it.


@dataclass(frozen=True)
class Trial:
    rules: Rules
    played: PlayedPuzzle
    known_difficulty: float | None = None

    @property
    def par(self) -> int:
        return self.played.result.attempt.par

    @property
    def time_ms(self) -> int:
        return self.played.result.time_ms

    @property
    def solved(self) -> bool:
        return self.played.result.outcome is Outcome.SOLVED

    @property
    def pauses_ms(self) -> list[int]:
        """The wait before each move, less the round trip that the first includes."""
        moments = [self.played.result.attempt.credit_ms, *self.played.move_times_ms]
        return [later - earlier for earlier, later in pairwise(moments)]

    @cached_property
    def difficulty(self) -> float:
        return self.known_difficulty or difficulty(self.played.result.attempt.puzzle)

    @cached_property
    def hazard(self) -> float:
        return hazard(self.difficulty)

    @property
    def usual_ms(self) -> float:
        return usual_ms(self.difficulty, self.par)

    @property
    def quickness(self) -> float:
        """How many times as quick as an unpractised person."""
        return self.usual_ms / max(1, self.time_ms)

    @cached_property
    def slips(self) -> float:
        wasted = max(0, len(self.played.move_times_ms) - self.par) / _MOVES_A_SLIP
        if self.solved:
            return wasted
        # Giving up a puzzle that could be played on must not hide how badly it was going.
        return 1 if self.rules.must_solve_in_par else max(1, wasted, self.hazard)

    @cached_property
    def expected_slips(self) -> float:
        """How many a median newcomer would make at this pace, before the puzzle ended."""
        if self.solved:
            haste = min(max(self.quickness, _SLOWEST), _QUICKEST)
            return float(self.hazard * haste**CROWD.haste)
        return min(1, self.hazard) / 2 if self.rules.must_solve_in_par else self.hazard

    @property
    def surprise(self) -> float:
        """Minus the logarithm of the chance that a newcomer solves it in as few moves."""
        if not self.solved or self.slips > 3 * self.hazard:
            return 0
        ways = sum(self.hazard**count / factorial(count) for count in range(int(self.slips) + 1))
        return self.hazard - log(ways)

    def as_lost(self) -> "Trial":
        result = replace(self.played.result, outcome=Outcome.RESIGNED)
        return Trial(self.rules, self.played._replace(result=result), self.known_difficulty)


def trials_of(
    rules: Rules, played: Iterable[PlayedPuzzle], difficulties: Sequence[float] | None = None
) -> list[Trial]:
    """`difficulties` saves working them out, if they are known for the run's puzzles."""
    return [
        Trial(rules, puzzle, difficulties[index] if difficulties else None)
        for index, puzzle in enumerate(played)
    ]


def level_of(trials: Sequence[Trial]) -> float:
    """They slip e^level times less than a median newcomer would at their pace."""
    return levels_from_each(trials)[0]


def levels_from_each(trials: Sequence[Trial]) -> list[float]:
    """The level shown by all of the puzzles, by all but the first, and so on down to none."""
    expected, made, levels = float(ORDINARY_SLIPS), float(ORDINARY_SLIPS), [0.0]
    for trial in reversed(trials):
        expected, made = expected + trial.expected_slips, made + trial.slips
        levels.append(log(expected / made))
    return levels[::-1]


def surprise_of(trials: Iterable[Trial]) -> float:
    return sum(trial.surprise for trial in trials)
