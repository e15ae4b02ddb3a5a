"""Removing what nobody will miss. Each action returns how many it removed."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Player, Purpose, PuzzleSet, Run, Seat

GUEST_IDLE_TIME = timedelta(days=30)
_TIME_TO_USE_A_SET = timedelta(hours=1)
_BATCH = 200


def remove_idle_guests() -> int:
    """Guests who never saw a puzzle, and have not lately begun a run or sat in a room."""
    long_ago = timezone.now() - GUEST_IDLE_TIME
    runs = Run.objects.filter(Q(number__gt=0) | Q(begins_at__gte=long_ago), player=OuterRef("pk"))
    seats = Seat.objects.filter(present_until__gte=long_ago, player=OuterRef("pk"))
    old_guests = Player.objects.filter(is_guest=True, created_at__lt=long_ago)
    return _remove(old_guests.filter(~Exists(runs), ~Exists(seats)))


def remove_unused_sets() -> int:
    """Practice sets whose runs went with their player."""
    return _remove(
        PuzzleSet.objects.filter(
            ~Exists(Run.objects.filter(puzzle_set=OuterRef("pk"))),
            purpose=Purpose.PRACTICE,
            created_at__lt=timezone.now() - _TIME_TO_USE_A_SET,
        )
    )


def remove_expired_sessions() -> int:
    return _remove(Session.objects.filter(expire_date__lt=timezone.now()))


def _remove(rows: QuerySet[Any]) -> int:
    """In short transactions, because on SQLite moves wait for each one."""
    removed = 0
    while keys := list(rows.values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            # Asked again under the lock, because a guest may have signed up meanwhile.
            locked = rows.filter(pk__in=keys).select_for_update().order_by("pk")
            _, counts = rows.filter(pk__in=list(locked.values_list("pk", flat=True))).delete()
        removed += counts.get(rows.model._meta.label, 0)
    return removed
