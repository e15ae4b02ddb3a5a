from typing import Any

from games.accounts.models import Player
from games.events.queries import first_open_events, with_own_runs
from games.runs.queries.archive import yesterdays_runs

MOST_CONSIDERED = 20


def due_event_context(player: Player | None) -> dict[str, Any]:
    """For `events/_due.html`: the open event that closes first, unless it has been played.

    One of the site's that has been played stays, but gives way to yesterday's review.
    """
    events = with_own_runs(first_open_events(player, MOST_CONSIDERED), player)
    due = [row for row in events if row[1] is None]
    if not due and events and not yesterdays_runs(player):
        due = [(event, run) for event, run in events if event.is_site_wide]
    if not due:
        return {}
    event, run = due[0]
    return {"event": event, "event_run": run, "other_events": len(due) - 1}
