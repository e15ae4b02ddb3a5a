"""Getting a leaderboard on which every run that has fallen due is counted."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.dailies.actions.days import opened_day
from games.dailies.models import Day, Event
from games.engine.rules import rules_for
from games.infra.prepared import Prepared, Slot
from games.leaderboards.actions.form import settle_form
from games.leaderboards.periods import Period, Span, day_of, event_period, parse_period
from games.leaderboards.queries.leaderboards import Leaderboard
from games.leaderboards.queries.podiums import Podium, podiums
from games.leaderboards.queries.rankings import PlayerGroup
from games.runs.actions.settling import GRACE_MS, settle_crowd, settle_day, settling_cutoff
from games.runs.models import Run


def settled_leaderboard(
    game: str, slug: str, league: PlayerGroup | None = None, *, may_lag: bool = False
) -> Leaderboard:
    """The leaderboard that a URL names.

    When a day closes, its open runs can take seconds to end. With `may_lag`, a leaderboard whose
    period is still running does not wait for them. One whose period is over is always whole.
    """
    rules = rules_for(game)
    period = None if slug == "today" else parse_period(slug)
    if period is None and (day := _settled_today.first(game, timezone.now(), settling_cutoff())):
        return Leaderboard(rules, day_of(day.date), day, league)
    if period is None or period.span is Span.DAY:
        day = opened_day(game, period.first if period else None)
        return settled_day_leaderboard(day, league, may_lag=may_lag)
    if _has_overdue_runs(game, period):
        is_over = period.last < timezone.localdate()
        settle_crowd(_runs_between(game, period.first, period.last), wait=is_over or not may_lag)
    if period.span is Span.FORM:
        settle_form(game, wait=not may_lag)
    return Leaderboard(rules, period, league=league)


def settled_day_leaderboard(
    day: Day | Event, league: PlayerGroup | None = None, *, may_lag: bool = False
) -> Leaderboard:
    """The leaderboard of a day or an event. That of a league's event lists its members alone."""
    settle_day(day, wait=day.closed or not may_lag)
    if isinstance(day, Event):
        group = league or day.league
        return Leaderboard(rules_for(day.game), event_period(day.pk), league=group, event=day)
    return Leaderboard(rules_for(day.game), day_of(day.date), day, league)


def settled_podiums(games: list[str], days_each: int) -> list[Podium]:
    """The podiums of the games' latest closed days, newest first."""
    # A run that was open at the close can be ended only once its grace is over.
    closed_by = timezone.now() - timedelta(milliseconds=GRACE_MS)
    closed = Day.objects.filter(game__in=games, closes_at__lte=closed_by)
    days = list(closed.order_by("-date", "-game")[: days_each * len(games)])
    settle_crowd(Run.objects.filter(day__in=days))
    return podiums(days)


@Prepared
def _settled_today(game: Slot, now: Slot, cutoff: Slot) -> QuerySet[Day]:
    """Today, if it is built and none of its runs is overdue. That is nearly always so."""
    overdue = Run.objects.open().filter(day=OuterRef("pk"), due_ms__lte=cutoff)
    latest = Day.objects.filter(game=game, opens_at__lte=now).order_by("-date").values("pk")[:1]
    return Day.objects.filter(~Exists(overdue), pk=latest, ends_at__gt=now)


def _runs_between(game: str | Slot, first: date | Slot, last: date | Slot) -> QuerySet[Run]:
    return Run.objects.filter(day__game=game, day__date__gte=first, day__date__lte=last)


def _has_overdue_runs(game: str, period: Period) -> bool:
    if period.last == date.max:  # Going through the open runs is shorter than through every day.
        return bool(_overdue(game, settling_cutoff()))
    return bool(_overdue_between(game, period.first, period.last, settling_cutoff()))


@Prepared
def _overdue(game: Slot, cutoff: Slot) -> QuerySet[Run, tuple[str]]:
    overdue = Run.objects.open().filter(game=game, day__isnull=False, due_ms__lte=cutoff)
    return overdue.values_list("pk")[:1]


@Prepared
def _overdue_between(game: Slot, first: Slot, last: Slot, cutoff: Slot) -> QuerySet[Run, Any]:
    overdue = _runs_between(game, first, last).filter(ended_at=None, due_ms__lte=cutoff)
    return overdue.values_list("pk")[:1]
