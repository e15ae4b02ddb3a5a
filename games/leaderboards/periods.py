"""The stretches of days that leaderboards cover, and what they are called in a URL."""

import calendar
import re
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import BadInputError, NotFoundError
from games.infra.language import isolate
from games.web.dates import parse_date

FORM_DAYS = 28


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    FORM = "form"
    ALL_TIME = "all-time"
    BEST = "best"
    EVENT = "event"

    @property
    def sums_days(self) -> bool:
        return self in SUMMED_SPANS


SUMMED_SPANS = frozenset({Span.WEEK, Span.MONTH, Span.FORM, Span.ALL_TIME})


class Period(NamedTuple):
    span: Span
    slug: str
    first: date = date.min
    last: date = date.max


ALL_TIME = Period(Span.ALL_TIME, "all-time")
BEST = Period(Span.BEST, "best")


@lru_cache(maxsize=4096)
def day_of(on: date) -> Period:
    return Period(Span.DAY, on.isoformat(), on, on)


def event_period(event_id: str) -> Period:
    """An event has a leaderboard of its own, which covers no dates."""
    return Period(Span.EVENT, f"event-{event_id}")


def week_of(on: date) -> Period:
    year, week, weekday = on.isocalendar()
    monday = on - timedelta(days=weekday - 1)
    return Period(Span.WEEK, f"{year:04}-W{week:02}", monday, monday + timedelta(days=6))


def month_of(on: date) -> Period:
    length = calendar.monthrange(on.year, on.month)[1]
    return Period(Span.MONTH, on.isoformat()[:7], on.replace(day=1), on.replace(day=length))


def form_until(last: date) -> Period:
    """The days that the form leaderboard covers on that date. Its name stays as they move on."""
    return Period(Span.FORM, "form", last - timedelta(days=FORM_DAYS - 1), last)


def days_of(period: Period) -> list[Period]:
    """Each day of a week, a month or the form leaderboard."""
    length = (period.last - period.first).days + 1
    return [day_of(period.first + timedelta(days=step)) for step in range(length)]


@lru_cache(maxsize=4096)
def periods_of(on: date) -> tuple[Period, ...]:
    """Every period that holds the date for good, from the shortest to the longest."""
    return day_of(on), week_of(on), month_of(on), ALL_TIME, BEST


def parse_period(slug: str) -> Period:
    if slug in (ALL_TIME.slug, BEST.slug):
        return ALL_TIME if slug == ALL_TIME.slug else BEST
    if slug == Span.FORM:
        return form_until(timezone.localdate())
    if re.fullmatch(r"\d{4}-\d\d-\d\d", slug, re.ASCII):
        return day_of(parse_date(slug))
    match = re.fullmatch(r"(\d{4})-(W?)(\d\d)", slug, re.ASCII)
    if match is None:
        raise NotFoundError(
            # Translators: today, form, all-time and best are typed as they are.
            _(
                "There is no such leaderboard. "
                "They are named like today, 2026-12-25, 2026-W52, 2026-12, form, all-time and best."
            )
        )
    year, is_week, number = int(match[1]), bool(match[2]), int(match[3])
    try:
        if is_week:
            return week_of(date.fromisocalendar(year, number, 1))
        return month_of(date(year, number, 1))
    except (ValueError, OverflowError) as error:
        if is_week:
            message = _("The calendar has no week %(week)s.") % {"week": isolate(slug)}
        else:
            message = _("The calendar has no month %(month)s.") % {"month": isolate(slug)}
        raise BadInputError(message) from error
