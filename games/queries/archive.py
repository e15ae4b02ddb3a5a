"""Days that have closed, and the runs on them."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.actions.days import opened_day
from games.actions.settling import settle_overdue
from games.errors import ConflictError
from games.models import Day, Mode, Player, Run


def closed_days(game: str) -> QuerySet[Day]:
    return Day.objects.filter(game=game, closes_at__lte=timezone.now())


def closed_day(game: str, on: date) -> Day:
    day = opened_day(game, on)
    if not day.closed:
        raise ConflictError(f"{on} joins the archive when it closes.", "day_not_closed")
    return day


def ranked_runs(day: Day) -> QuerySet[Run]:
    """A closed day's ranked runs, with those that its close cut short."""
    settle_overdue(day.runs.all())
    return Run.objects.ranked().filter(day=day)


def ended_runs(player: Player | None, days: QuerySet[Day]) -> list[Run]:
    """The player's runs on these days that have something to review, newest first."""
    if player is None:
        return []
    runs = player.runs.filter(day__in=days)
    settle_overdue(runs)
    reviewable = runs.filter(ended_at__isnull=False, number__gt=0)
    return list(reviewable.select_related("day").defer("log").order_by("-begins_at"))


def yesterdays_runs(player: Player | None) -> list[Run]:
    now = timezone.now()
    days = Day.objects.filter(ends_at__lte=now, ends_at__gt=now - timedelta(days=1))
    return [run for run in ended_runs(player, days) if run.mode == Mode.DAILY]
