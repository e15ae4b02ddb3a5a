"""Finishing work that spans many transactions, and so can be cut short by a crash."""

from games.actions.standings import refresh_day
from games.models import Day
from games.queries.leaderboards import day_leaderboard


def finish_voiding() -> int:
    """Refresh the days whose voiding or restoring did not reach every player, and count them."""
    unfinished = [
        day
        for day in Day.objects.filter(decisions__isnull=False).distinct()
        if day_leaderboard(day).count() != day.runs.ranked().count()
    ]
    for day in unfinished:
        refresh_day(day)
    return len(unfinished)
