"""Making an event of the whole site from one of the curators' saved sets."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.curation.actions.scheduling import lock_draft
from games.curation.models import Draft
from games.dailies.models import Event
from games.errors import ConflictError
from games.events.actions.making import create_event
from games.events.sets import saved_set


@transaction.atomic
def schedule_saved_set(
    curator: Player,
    draft: Draft,
    *,
    title: str,
    opens_at: datetime,
    closes_at: datetime,
    has_clock: bool = True,
) -> Event:
    """The event gets a copy of the set, and whoever has seen that is unranked."""
    stored = lock_draft(draft, draft.revision)
    _require_unused(stored)
    return create_event(
        curator,
        None,
        saved_set(stored),
        title=title,
        opens_at=opens_at,
        closes_at=closes_at,
        has_clock=has_clock,
    )


def _require_unused(draft: Draft) -> None:
    """Of two contests on one secret set, each would give the other away."""
    secret = {"puzzle_set__draft": draft, "closes_at__gt": timezone.now()}
    if day := draft.days().filter(**secret).first():
        use = str(day.date)
    elif event := Event.objects.filter(**secret).first():
        use = f"the event “{event}”"
    else:
        return
    message = f"“{draft}” is the set of {use}, which has not closed. This would give it away."
    raise ConflictError(message, "set_in_use")
