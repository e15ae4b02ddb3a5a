"""Making an event of the whole site from one of the curators' saved sets."""

from datetime import datetime

from django.db import transaction

from games.accounts.models import Player
from games.curation.actions.scheduling import lock_draft
from games.curation.models import Draft
from games.dailies.models import Event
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
    return create_event(
        curator,
        None,
        saved_set(stored),
        title=title,
        opens_at=opens_at,
        closes_at=closes_at,
        has_clock=has_clock,
    )
