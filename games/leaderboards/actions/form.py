"""Moving the form leaderboard on when the date changes.

A run's end keeps its player's row right. At midnight a day drops out with no run ending, so the
rows of those who played it are refreshed here.
"""

import threading
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.dailies.models import Day
from games.infra.batching import paced_batches
from games.infra.cache import shared_lock
from games.infra.jobs import Queue, job
from games.infra.prepared import Prepared, Slot
from games.infra.threads import leave_pool
from games.leaderboards.actions.standings import refresh_form
from games.leaderboards.models import Entry, FormWindow
from games.leaderboards.periods import ALL_TIME, form_until
from games.leaderboards.scoring import board_name, private_board
from games.runs.models import Run

PLAYERS_A_BATCH = 200

_moving = threading.Lock()


def settle_form(game: str, *, wait: bool = True) -> None:
    """Bring the leaderboard up to today. Without `wait`, a job gets more than one batch."""
    today = timezone.localdate()
    if (last := _last_right(game)) == today:
        return
    if _affected(game, last, today)[: PLAYERS_A_BATCH + 1].count() <= PLAYERS_A_BATCH:
        _move(game)
    elif wait:
        leave_pool()
        move_form(game)
    elif not move_form_later.is_enqueued(game):
        move_form_later.enqueue(game)


def move_form(game: str) -> None:
    """Other callers wait their turn, and then find the work done."""
    with _moving, shared_lock(f"form:{game}", seconds=60):
        _move(game)


@job(Queue.STANDINGS)
def move_form_later(game: str) -> None:
    move_form(game)


def _move(game: str) -> None:
    today = timezone.localdate()
    if (last := _last_right(game)) != today:
        for batch in paced_batches(sorted(set(_affected(game, last, today))), PLAYERS_A_BATCH):
            refresh_form(batch, game)
        FormWindow.objects.update_or_create(game=game, defaults={"last": today})


def _last_right(game: str) -> date | None:
    window = _window.first(game)
    return window.last if window else None


@Prepared
def _window(game: Slot) -> QuerySet[FormWindow]:
    return FormWindow.objects.filter(game=game)


def _affected(game: str, last: date | None, today: date) -> QuerySet[Any, Any]:
    """Who played a day that has left or joined since then. With no such date, everybody."""
    if last is None:
        board = board_name(game, ALL_TIME)
        entries = Entry.objects.filter(board__in=[board, private_board(board)])
        return entries.values_list("player", flat=True)
    earlier, later = sorted(map(form_until, (last, today)))
    days = Day.objects.filter(game=game, date__range=(earlier.first, later.last))
    changed = days.exclude(date__range=(later.first, earlier.last))
    return Run.objects.filter(day__in=changed, counting=True).values_list("player", flat=True)
