from uuid import UUID

from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Event
from games.errors import ConflictError
from games.events.queries import clock_percent_of
from games.runs.actions.starting import start_counting_run
from games.runs.models import Mode, Run


def start_event(player: Player, event: Event, browser: UUID | None = None) -> tuple[Run, bool]:
    """The player's one run of an event that they may see, and whether it is new."""
    if not event.opened:
        raise ConflictError("This event has not opened yet.", "event_not_open")
    if event.ends_at <= timezone.now():
        raise ConflictError("This event has closed.", "event_closed")
    clock = clock_percent_of(event, player)
    return start_counting_run(
        player, event, Mode.EVENT, event=event, browser=browser, clock_percent=clock
    )
