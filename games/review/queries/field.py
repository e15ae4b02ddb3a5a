"""How everyone who played a set fared on each of its puzzles."""

from collections import defaultdict
from hashlib import sha256
from statistics import median
from typing import Any, TypeAlias, TypedDict

from django.core.cache import cache
from django.db.models import QuerySet, Subquery

from games.dailies.models import Day, Event, Purpose, PuzzleSet
from games.engine.state import Outcome, Phase, Result
from games.infra.prepared import Prepared, Slot
from games.runs.models import Mode, Run, Verdict

SAMPLE_SIZE = 300
CACHE_SECONDS = 3600

_IN_PAR, _SOLVED, _LOST = "p", "s", "l"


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
    sample = sample_of(run.puzzle_set)
    # A finished run never changes, so figures that are cached under their sample are never stale.
    key = f"field:{sha256(''.join(run_id for run_id, *_ in sample).encode()).hexdigest()}"
    field: Field | None = cache.get(key)
    if field is None:
        replayed = replay(run.puzzle_set, [run_id for run_id, _, words in sample if words is None])
        field = _measure([(offset, replayed.get(pk, words)) for pk, offset, words in sample])
        cache.set(key, field, CACHE_SECONDS)
    return field


def sample_of(puzzle_set: PuzzleSet) -> list[tuple[str, int, str | None]]:
    """Each run's id, its offset and, if they are stored, its outcomes."""
    # Ids are random, so the first few in their order are a fair sample, read from an index.
    return _sample(puzzle_set.pk, purpose=puzzle_set.purpose, size=SAMPLE_SIZE)


def replay(puzzle_set: PuzzleSet, run_ids: list[str]) -> dict[str, str]:
    # Through the set, so that all the runs share its one copy of the puzzles.
    runs = puzzle_set.runs.filter(pk__in=run_ids) if run_ids else []
    return {run.pk: outcomes_of(run) for run in runs}


def outcomes_of(run: Run) -> str:
    results = (played.result for played in run.played_puzzles())
    # Walking away says nothing of how hard a puzzle is. Only the last puzzle can end so.
    return " ".join(_word(result) for result in results if result.outcome is not Outcome.RESIGNED)


def _word(result: Result) -> str:
    if result.outcome is not Outcome.SOLVED:
        return _LOST
    return f"{_IN_PAR if result.in_par else _SOLVED}{result.time_ms}"


@Prepared
def _sample(set_id: Slot, *, purpose: str, size: int) -> QuerySet[Run, Any]:
    rivals = _rivals(set_id, purpose).order_by("pk")
    return rivals.values_list("pk", "offset", "outcomes__words")[:size]


def _rivals(set_id: Slot, purpose: str) -> QuerySet[Run]:
    if purpose == Purpose.DAILY:
        day = Day.objects.filter(puzzle_set=set_id).values("pk")[:1]
        return Run.objects.ranked().filter(day=Subquery(day))
    if purpose == Purpose.EVENT:
        event = Event.objects.filter(puzzle_set=set_id).values("pk")[:1]
        runs = Run.objects.rankable_in_events().filter(
            event=Subquery(event), player__is_guest=False
        )
        return runs.exclude(event__is_site_wide=True, player__is_private=True)
    finished = Run.objects.filter(puzzle_set=set_id, phase=Phase.FINISHED, player__is_banned=False)
    return finished.exclude(mode=Mode.TEST).exclude(verdict=Verdict.REMOVED)


def _measure(sample: list[tuple[int, str | None]]) -> Field:
    by_number = defaultdict(list)
    for offset, words in sample:
        for number, word in enumerate((words or "").split(), offset + 1):
            by_number[number].append(word)
    sampled = len(sample) == SAMPLE_SIZE
    return {number: _figures(words, sampled) for number, words in by_number.items()}


def _figures(words: list[str], sampled: bool) -> Figures:
    times = [int(word[1:]) for word in words if word != _LOST]
    return Figures(
        runs=len(words),
        sampled=sampled,
        solve_rate=round(len(times) / len(words), 3),
        par_rate=round("".join(words).count(_IN_PAR) / len(words), 3),
        median_time_ms=round(median(times)) if times else None,
    )
