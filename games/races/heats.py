"""Heats: a quick match's racers share one start, and each is ranked among those of like rating."""

from collections.abc import Mapping, Sequence
from statistics import pvariance

FEWEST_IN_A_HEAT = 2
WIDEST_HEAT = 200
"""Ratings further apart than this are parted, if each side then still has a rival."""


def heats_of(ratings: Mapping[str, float]) -> list[list[str]]:
    """Run ids, from each run's rating."""
    return _parted(sorted((rating, run_id) for run_id, rating in ratings.items()))


def _parted(racers: Sequence[tuple[float, str]]) -> list[list[str]]:
    values = [rating for rating, _ in racers]
    places = range(FEWEST_IN_A_HEAT, len(values) - FEWEST_IN_A_HEAT + 1)
    cuts = [cut for cut in places if values[cut - 1] < values[cut]]
    if not cuts or values[-1] - values[0] <= WIDEST_HEAT:
        return [[run_id for _, run_id in racers]]
    cut = min(cuts, key=lambda each: _spread(values[:each]) + _spread(values[each:]))
    return _parted(racers[:cut]) + _parted(racers[cut:])


def _spread(values: Sequence[float]) -> float:
    return pvariance(values) * len(values)
