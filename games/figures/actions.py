"""Keeping the census fresh. Nothing is counted until someone asks for the figures."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.figures.counting import count_after, from_json, to_json
from games.figures.models import Census
from games.infra.jobs import Queue, job

ROWS_IN_A_REQUEST = 10_000
ROWS_IN_A_JOB = 50_000
FRESH_FOR = timedelta(minutes=1)
FRESH_AT_MOST = timedelta(hours=6)
_REST = 10
"""A count also stays fresh for this many times as long as it took."""


def current_census() -> Census:
    """A small site is counted now. A large one's count is begun, and jobs carry it on."""
    census, _ = Census.objects.get_or_create(pk=1)
    now = timezone.now()
    is_fresh = census.as_of and census.fresh_until and census.as_of <= now < census.fresh_until
    if not is_fresh and census.next_as_of is None:
        _count_on(census, now, ROWS_IN_A_REQUEST)
        census.refresh_from_db()
    return census


@job(Queue.ANALYSIS)
def count_figures(last_counted: int) -> None:
    census = Census.objects.filter(last_counted=last_counted).defer("counts").first()
    if census and census.next_as_of:
        _count_on(census, census.next_as_of, ROWS_IN_A_JOB)


def _count_on(census: Census, as_of: datetime, most_rows: int) -> None:
    counts, last = count_after(census.last_counted, as_of, most_rows)
    total = to_json(counts + from_json(census.next_counts))
    # If someone else has taken this step meanwhile, theirs stands.
    unchanged = Census.objects.filter(
        as_of=census.as_of, next_as_of=census.next_as_of, last_counted=census.last_counted
    )
    if last is None:
        now = timezone.now()
        unchanged.update(
            counts=total,
            as_of=as_of,
            fresh_until=now + min(FRESH_FOR + _REST * (now - as_of), FRESH_AT_MOST),
            next_counts=[],
            next_as_of=None,
            last_counted=0,
        )
        return
    with transaction.atomic():
        if unchanged.update(next_counts=total, next_as_of=as_of, last_counted=last):
            count_figures.enqueue(last)
