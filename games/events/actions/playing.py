from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.curation.actions.previews import unrank_if_previewed
from games.dailies.models import Event
from games.errors import ConflictError
from games.events.queries import clock_percent_of
from games.review.queries.replaying import open_run_on
from games.runs.actions.settling import settle_overdue
from games.runs.actions.starting import create_run, start_counting_run
from games.runs.models import Mode, Run


def start_event(player: Player, event: Event, browser: UUID | None = None) -> tuple[Run, bool]:
    """The player's one run of an event that they may see, and whether it is new."""
    if not event.opened:
        raise ConflictError(_("This event has not opened yet."), "event_not_open")
    if event.ends_at <= timezone.now():
        raise ConflictError(_("This event has closed."), "event_closed")
    unrank_if_previewed(player, event)
    clock = clock_percent_of(event, player)
    return start_counting_run(
        player, event, Mode.EVENT, event=event, browser=browser, clock_percent=clock
    )


def play_closed_event(player: Player, event: Event) -> Run:
    """An unranked run of its set, or the one that the player has open."""
    if not event.closed:
        raise ConflictError(_("This event joins the archive when it closes."), "event_not_closed")
    set_id = event.puzzle_set_id
    settle_overdue(player.runs.filter(puzzle_set=set_id))
    with transaction.atomic():
        Player.objects.lock(player.pk)  # A second tab waits here, and then finds the first's run.
        run = open_run_on(player, set_id, 0)
        return run or create_run(player, event.puzzle_set, Mode.ARCHIVE, event=event)
