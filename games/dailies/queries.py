from functools import lru_cache

from django.db.models import QuerySet
from django.utils import timezone

from games.dailies.models import Contest, Day, PuzzleSet
from games.infra.prepared import Prepared, Slot


def closed_days(game: str) -> QuerySet[Day]:
    return Day.objects.filter(game=game, closes_at__lte=timezone.now())


@Prepared
def latest_opened_day(game: Slot, now: Slot) -> QuerySet[Day]:
    return Day.objects.filter(game=game, opens_at__lte=now).order_by("-date")[:1]


def opened_set(day: Contest) -> PuzzleSet:
    """An opened day's or event's set, which can no longer change. It is shared, so only read it."""
    return _committed_set(day.puzzle_set_id, day.commitment)


@lru_cache(maxsize=128)
def _committed_set(puzzle_set_id: int, commitment: str) -> PuzzleSet:
    return PuzzleSet.objects.get(pk=puzzle_set_id)
