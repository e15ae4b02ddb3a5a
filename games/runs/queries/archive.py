"""A player's runs on past days."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.runs.models import Mode, Run


def ended_runs(player: Player | None, days: QuerySet[Day]) -> list[Run]:
    """The player's runs on these days that have something to review, newest first."""
    if player is None:
        return []
    reviewable = player.runs.filter(day__in=days, ended_at__isnull=False, number__gt=0)
    return list(reviewable.select_related("day").defer("log").order_by("-begins_at"))


def yesterdays_runs(player: Player | None) -> list[Run]:
    now = timezone.now()
    days = Day.objects.filter(ends_at__lte=now, ends_at__gt=now - timedelta(days=1))
    return [run for run in ended_runs(player, days) if run.mode == Mode.DAILY]
