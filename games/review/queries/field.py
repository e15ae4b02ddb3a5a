"""How everyone who played a set fared on each of its puzzles."""

from collections import defaultdict
from hashlib import sha256
from statistics import median
from typing import TypeAlias, TypedDict

from django.core.cache import cache
from django.db.models import QuerySet

from games.dailies.models import Purpose, PuzzleSet
from games.engine.history import played_puzzles
from games.engine.state import Outcome, Phase, Result
from games.runs.models import Mode, Run, Verdict

SAMPLE_SIZE = 300
CACHE_SECONDS = 3600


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
    # Ids are random, so the first few in their order are a fair sample, read from an index.
    sample = _rivals(run.puzzle_set).order_by("pk")[:SAMPLE_SIZE]
    run_ids = list(sample.values_list("pk", flat=True))
    # A finished run never changes, so figures that are cached under their sample are never stale.
    key = f"field:{sha256(''.join(run_ids).encode()).hexdigest()}"
    field: Field | None = cache.get(key)
    if field is None:
        # Through the set, so that all the runs share its one copy of the puzzles.
        field = _measure(list(run.puzzle_set.runs.filter(pk__in=run_ids)))
        cache.set(key, field, CACHE_SECONDS)
    return field


def _rivals(puzzle_set: PuzzleSet) -> QuerySet[Run]:
    if puzzle_set.purpose == Purpose.DAILY:
        return Run.objects.ranked().filter(day=puzzle_set.day)
    if puzzle_set.purpose == Purpose.EVENT:
        runs = puzzle_set.runs.rankable_in_events().filter(player__is_guest=False)
        return runs.exclude(event__is_site_wide=True, player__is_private=True)
    finished = puzzle_set.runs.filter(phase=Phase.FINISHED, player__is_banned=False)
    return finished.exclude(mode=Mode.TEST).exclude(verdict=Verdict.REMOVED)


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
    in_par = sum(result.in_par for result in solved)
    return Figures(
        runs=len(results),
        sampled=sampled,
        solve_rate=round(len(solved) / len(results), 3),
        par_rate=round(in_par / len(results), 3),
        median_time_ms=round(median(result.time_ms for result in solved)) if solved else None,
    )
