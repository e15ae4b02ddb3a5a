"""The reads behind every arrival at the daily, which the whole crowd makes at once."""

from functools import lru_cache

from django.db.models import QuerySet

from games.models import Day, Player, PuzzleSet, Run
from games.prepared import Prepared, Slot


@Prepared
def token_holders(digest: Slot) -> QuerySet[Player]:
    return Player.objects.filter(tokens__digest=digest)


@Prepared
def latest_opened_day(game: Slot, now: Slot) -> QuerySet[Day]:
    return Day.objects.filter(game=game, opens_at__lte=now).order_by("-date")[:1]


@Prepared
def counting_run(player_id: Slot, day_id: Slot) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, day=day_id, counting=True)


@Prepared
def runs_by_id(run_ids: Slot) -> QuerySet[Run]:
    return Run.objects.filter(pk__in=run_ids)


def load_sets(runs: list[Run]) -> None:
    """Give runs that share a set that set and their day, without parsing a daily's again."""
    day_id = next((run.day_id for run in runs if run.day_id), None)
    day = _day.first(day_id) if day_id else None
    puzzle_set = opened_set(day) if day else PuzzleSet.objects.get(pk=runs[0].puzzle_set_id)
    for run in runs:
        run.day, run.puzzle_set = day if run.day_id else None, puzzle_set


def opened_set(day: Day) -> PuzzleSet:
    """An opened day's set, which can no longer change. It is shared, so only read it."""
    return _committed_set(day.puzzle_set_id, day.commitment)


@Prepared
def _day(day_id: Slot) -> QuerySet[Day]:
    return Day.objects.filter(pk=day_id)


@lru_cache(maxsize=16)
def _committed_set(puzzle_set_id: int, commitment: str) -> PuzzleSet:
    return PuzzleSet.objects.get(pk=puzzle_set_id)
