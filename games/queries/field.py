"""How everyone who played a set fared on each of its puzzles."""

from collections import defaultdict
from contextlib import suppress
from statistics import median
from typing import TypeAlias, TypedDict

from django.core.cache import cache
from django.db.models import QuerySet
from redis import RedisError

from games.history import played_puzzles
from games.models import Mode, Run
from games.state import Outcome, Phase, Result

SAMPLE_SIZE = 300
CACHE_SECONDS = 300
# A small field is cheap to count again, and each newcomer visibly changes it.
CACHED_FROM = 20


class Figures(TypedDict):
    runs: int
    sampled: bool
    solve_rate: float
    par_rate: float
    median_time_ms: int | None


Field: TypeAlias = dict[int, Figures]
"""By the puzzle's number in its set. A puzzle that nobody reached is left out."""


def field_of(run: Run) -> Field:
    """The field on this run's set, from a sample of bounded size however many have played."""
    key = f"field:{run.puzzle_set_id}:{run.day_id}"
    with suppress(RedisError):
        if (cached := cache.get(key)) is not None:
            return dict(cached)
    sample = _sample(run)
    field = _measure(sample)
    if len(sample) >= CACHED_FROM:
        with suppress(RedisError):
            cache.set(key, field, CACHE_SECONDS)
    return field


def _rivals(run: Run) -> QuerySet[Run]:
    if run.day_id:
        return Run.objects.ranked().filter(day=run.day_id)
    finished = Run.objects.filter(puzzle_set=run.puzzle_set_id, phase=Phase.FINISHED)
    return finished.filter(player__is_banned=False).exclude(mode=Mode.TEST)


def _sample(run: Run) -> list[Run]:
    # Ids are random, so the first few in their order are a fair sample, read from an index.
    sample = list(_rivals(run).order_by("pk")[:SAMPLE_SIZE])
    for rival in sample:
        rival.puzzle_set = run.puzzle_set
    return sample


def _measure(sample: list[Run]) -> Field:
    results = defaultdict(list)
    for run in sample:
        for number, played in enumerate(played_puzzles(run.course(), run.events()), run.offset + 1):
            # Walking away says nothing of how hard a puzzle is.
            if played.result.outcome is not Outcome.RESIGNED:
                results[number].append(played.result)
    sampled = len(sample) == SAMPLE_SIZE
    return {number: _figures(found, sampled) for number, found in results.items()}


def _figures(results: list[Result], sampled: bool) -> Figures:
    solved = [result for result in results if result.outcome is Outcome.SOLVED]
    in_par = sum(len(result.attempt.moves) == result.attempt.par for result in solved)
    return Figures(
        runs=len(results),
        sampled=sampled,
        solve_rate=round(len(solved) / len(results), 3),
        par_rate=round(in_par / len(results), 3),
        median_time_ms=round(median(result.time_ms for result in solved)) if solved else None,
    )
