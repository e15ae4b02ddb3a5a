"""Daily runs of one game, as the leaderboards score them."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from games.infra.prepared import Prepared, Slot
from games.leaderboards.scoring import DayResult
from games.runs.models import Run

_COLUMNS = ("day__date", "pk", "score", "time_ms", "puzzle_set__generator")


def ranked_results(player_ids: list[int], game: str) -> dict[int, list[DayResult]]:
    """By player id."""
    results = defaultdict(list)
    for player_id, *fields in _ranked(player_ids, game):
        results[player_id].append(DayResult(*fields))
    return dict(results)


def guest_results(guest_id: int, game: str, open_at: datetime | None) -> list[DayResult]:
    """What would rank if the guest had an account: of all days, or of those open at a moment."""
    return [
        DayResult(*fields)
        for closes_at, *fields in _rankable(guest_id, game)
        if open_at is None or closes_at > open_at
    ]


@Prepared
def _ranked(player_ids: Slot, game: Slot) -> QuerySet[Run, Any]:
    runs = Run.objects.ranked().filter(player__in=player_ids, game=game)
    return runs.values_list("player", *_COLUMNS)


@Prepared
def _rankable(player_id: Slot, game: Slot) -> QuerySet[Run, Any]:
    runs = Run.objects.rankable().filter(player=player_id, game=game)
    return runs.values_list("day__closes_at", *_COLUMNS)
