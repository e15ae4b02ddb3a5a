"""What a check asks: the stretch where the held run did its hardest work, on fresh puzzles."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from games.engine.history import PlayedPuzzle
from games.engine.rules import Rules
from games.engine.state import Outcome, Result

CHECK_MINUTES = 15
"""A check ends this long after its start at the latest."""
MOST_CLOCK_MS = 180_000
PUZZLES_WITHOUT_A_CLOCK = 2
# The margins. tests/trust/test_rates.py holds them to the pass rates that docs/trust.md promises.
_PUZZLES_SHORT = 2
_SPARE_MOVES = 4
_TIMES_AS_LONG = 3


class Terms(NamedTuple):
    places: range
    """Which puzzles of a set are played, counted from 0. Each has the clock of its place."""
    to_solve: int
    most_extra_moves: int | None = None
    most_minutes: int | None = None

    def are_met(self, played: Sequence[PlayedPuzzle]) -> bool:
        solved = _solved(played)
        return (
            len(solved) >= self.to_solve
            and (self.most_extra_moves is None or _extra_moves(solved) <= self.most_extra_moves)
            and (self.most_minutes is None or _minutes(solved) <= self.most_minutes)
        )


def terms_for(rules: Rules, held: Sequence[PlayedPuzzle]) -> Terms:
    """The held run must have solved a puzzle."""
    solved = _solved(held)
    places = _places(rules, len(solved))
    count = len(places)
    terms = Terms(places, to_solve=count - min((rules.lives or 1) - 1, count // 3))
    if not rules.must_solve_in_par:
        usual = _extra_moves(solved) * count / len(solved)
        terms = terms._replace(most_extra_moves=ceil(usual) + _SPARE_MOVES)
    if not rules.time_limit_ms:
        usual = _minutes(solved) * count / len(solved)
        terms = terms._replace(most_minutes=min(ceil(usual * _TIMES_AS_LONG), CHECK_MINUTES))
    return terms


def _places(rules: Rules, solved: int) -> range:
    if not rules.time_limit_ms:
        return range(max(0, solved - PUZZLES_WITHOUT_A_CLOCK), solved)
    end = max(solved - _PUZZLES_SHORT, min(solved, 3))
    first, clock_ms = end - 1, rules.time_limit_ms(end)
    while first and (clock_ms := clock_ms + rules.time_limit_ms(first)) <= MOST_CLOCK_MS:
        first -= 1
    return range(first, end)


def _solved(played: Sequence[PlayedPuzzle]) -> list[Result]:
    return [each.result for each in played if each.result.outcome is Outcome.SOLVED]


def _extra_moves(solved: Sequence[Result]) -> int:
    return sum(len(each.attempt.moves) - each.attempt.par for each in solved)


def _minutes(solved: Sequence[Result]) -> float:
    return sum(each.time_ms for each in solved) / 60_000
