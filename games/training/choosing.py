"""Which puzzles a training run gets. It needs no database, so the studies simulate it as it is."""

from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from math import exp, log
from typing import NamedTuple

from games.engine.rules import Rules
from games.ratings.method import Rating
from solvers.people.difficulty import hazard
from solvers.puzzle import PuzzleJson
from solvers.training import Graded

AIM = 0.7
"""The share of a run that its player should solve in par."""
LEAST_CHANCE_AT_A_MISS = 0.6
RUNS_A_PAR = 5
"""The stock to choose from has the puzzles of so many runs, of each par."""

_RAMP = 0.3
# A rating that is too high costs more puzzles than one that is as much too low wins back.
_DEVIATIONS_OF_CAUTION = 1 / 3
# The cheapest puzzle is chosen. For comparison, twice or half the wanted hazard costs 0.7.
_HANDED_OUT, _MET_LATELY, _OFF_THEME = 0.3, 0.5, 100
_FOR_TEMPTING = 1.0
_A_MOVE_OF_A_FIRST_RUN = 0.1  # However easy the model finds it, a long puzzle daunts a newcomer.
_SLIGHT_HAZARD = 0.01


class Candidate(NamedTuple):
    key: int
    graded: Graded
    handed_out: bool = False


class Choice(NamedTuple):
    candidate: Candidate
    comes_back: bool


def wanted_difficulties(rating: Rating | None, count: int) -> list[float]:
    """From easier to harder, and `AIM` on average. A newcomer starts at the very bottom."""
    usual, ramp = hazard(AIM), 1.0
    if rating:
        cautious = Rating(rating.value - _DEVIATIONS_OF_CAUTION * rating.deviation)
        usual, ramp = usual * exp(cautious.skill), _RAMP
    steps = [2 * place / max(1, count - 1) - 1 for place in range(count)]
    return [exp(-usual * (1 + ramp * step)) for step in steps]


def room_for_misses(size: int, in_previous_run: int) -> int:
    """A quarter of a run. In runs too short for that, a quarter of any two in a row."""
    return size // 4 or max(0, 2 * size // 4 - in_previous_run)


def choose(
    rules: Rules,
    rating: Rating | None,
    stock: Sequence[Candidate],
    *,
    misses: Iterable[Candidate] = (),
    room: int = 0,
    met_lately: Set[Hashable] = frozenset(),
    theme: str = "",
) -> list[Choice]:
    """A run's puzzles in order. Up to `room` are the first of the misses that are within reach."""
    places = dict(enumerate(map(_level, wanted_difficulties(rating, rules.training_size))))
    chosen: dict[int, Choice] = {}
    used: set[Hashable] = set()
    for miss in misses:
        essence, difficulty = rules.solver.essence(miss.graded.puzzle), miss.graded.difficulty
        in_reach = rating is not None and rating.chance(difficulty) >= LEAST_CHANCE_AT_A_MISS
        if len(chosen) < room and in_reach and essence not in used:
            place = min(places, key=lambda each: abs(_level(difficulty) - places[each]))
            chosen[place] = Choice(miss, comes_back=True)
            used.add(essence)
            del places[place]
    levels = [_level(each.graded.difficulty) for each in stock]
    drawbacks = [_drawback(each, theme, is_first_run=rating is None) for each in stock]
    for place, wanted in places.items():
        costs = sorted(
            (abs(level - wanted) + drawback, index)
            for index, (level, drawback) in enumerate(zip(levels, drawbacks, strict=True))
        )
        in_order = ((cost, stock[index]) for cost, index in costs)
        if found := _cheapest(in_order, rules.solver.essence, used, met_lately):
            chosen[place] = Choice(found, comes_back=False)
            used.add(rules.solver.essence(found.graded.puzzle))
    return [chosen[place] for place in sorted(chosen)]


def _cheapest(
    in_order: Iterable[tuple[float, Candidate]],
    essence_of: Callable[[PuzzleJson], Hashable],
    used: Set[Hashable],
    met_lately: Set[Hashable],
) -> Candidate | None:
    """An essence is slow to work out for a whole stock, so only the cheapest few get one."""
    best, least = None, float("inf")
    for cost, candidate in in_order:
        if cost >= least:
            break
        essence = essence_of(candidate.graded.puzzle)
        cost += _MET_LATELY * (essence in met_lately)
        if essence not in used and cost < least:
            best, least = candidate, cost
    return best


def _drawback(candidate: Candidate, theme: str, *, is_first_run: bool) -> float:
    """What it costs wherever in the run it comes."""
    puzzle, difficulty, temptations = candidate.graded
    cost: float = _HANDED_OUT * candidate.handed_out
    if is_first_run:
        cost += _A_MOVE_OF_A_FIRST_RUN * puzzle["par"]
    if theme in temptations:
        return cost - _FOR_TEMPTING * temptations[theme] / (1 - difficulty)
    return cost + _OFF_THEME * bool(theme)


def _level(difficulty: float) -> float:
    return log(hazard(difficulty) + _SLIGHT_HAZARD)
