"""Work done early, that a request would otherwise do on demand. Each is safe to repeat."""

from datetime import timedelta

from celery import shared_task

from games.actions.days import ensure_day, retime_coming_days, today
from games.actions.settling import settle_overdue
from games.models import Run
from games.rules import GAMES

DAYS_AHEAD = 7


@shared_task
def build_days() -> None:
    for game in GAMES:
        retime_coming_days(game)
        first = today(game).date
        for ahead in range(1, DAYS_AHEAD + 1):
            ensure_day(game, first + timedelta(days=ahead))


@shared_task
def settle_runs() -> None:
    """End the puzzles whose clock ran out, idle runs, and the open runs of closed days."""
    settle_overdue(Run.objects.all())
