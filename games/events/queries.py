"""Finding events. To anyone outside its league, a league's event does not exist."""

import re
from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.curation.models import Draft
from games.dailies.models import Event, Purpose, PuzzleSet
from games.engine.rules.base import NO_CLOCK, USUAL_CLOCK
from games.errors import NotAllowedError, NotFoundError
from games.infra.prepared import Prepared, Slot
from games.leagues.queries import is_owner
from games.runs.models import Run


def visible_event(event_id: str, viewer: Player | None) -> Event:
    events = Event.objects.visible_to(viewer).select_related("league")
    if re.fullmatch("[0-9a-f]+", event_id) and (event := events.filter(pk=event_id).first()):
        return event
    raise NotFoundError(_("There is no such event, or you are not in its league."))


def owned_event(event_id: str, viewer: Player | None) -> Event:
    """An event of a league that the viewer owns or co-owns."""
    event = visible_event(event_id, viewer)
    if not is_owner_of(event, viewer):
        raise NotAllowedError(_("Only the owners of an event's league can do that."))
    return event


def is_owner_of(event: Event, player: Player | None) -> bool:
    return event.league is not None and is_owner(event.league, player)


def open_events(viewer: Player | None) -> QuerySet[Event]:
    """Those that the viewer can play now, the first to close first."""
    return _open_at(Event.objects.visible_to(viewer), timezone.now())


def first_open_events(viewer: Player | None, most: int) -> list[Event]:
    """The same with their leagues, for the home page."""
    return _first_open(viewer.pk if viewer else 0, timezone.now(), most=most)


@Prepared
def _first_open(viewer_id: Slot, now: Slot, *, most: int) -> QuerySet[Event]:
    return _open_at(Event.objects.visible_to(viewer_id), now).select_related("league")[:most]


def _open_at(events: QuerySet[Event], now: datetime | Slot) -> QuerySet[Event]:
    events = events.filter(opens_at__lte=now, closes_at__gt=now, is_void=False)
    return events.order_by("closes_at", "pk")


def coming_events(viewer: Player | None) -> QuerySet[Event]:
    """The first to open first."""
    events = Event.objects.visible_to(viewer).filter(opens_at__gt=timezone.now())
    return events.filter(is_void=False).order_by("opens_at", "pk")


def closed_events(viewer: Player | None) -> QuerySet[Event]:
    """The latest first."""
    events = Event.objects.visible_to(viewer).filter(closes_at__lte=timezone.now())
    return events.order_by("-closes_at", "pk")


def clock_percent_of(event: Event, player: Player) -> int:
    if not event.has_clock:
        return NO_CLOCK
    extra = event.extra_times.filter(player=player).first()
    return extra.clock_percent if extra else USUAL_CLOCK


def ranked_runs(event: Event) -> QuerySet[Run]:
    """The runs on its leaderboard."""
    runs = event.runs.rankable_in_events().filter(player__is_guest=False)
    if event.league:
        return runs.filter(player__in=event.league.player_ids())
    return runs.filter(player__is_private=False)


def with_own_runs(events: Iterable[Event], player: Player | None) -> list[tuple[Event, Run | None]]:
    """Each event with the player's counting run of it."""
    events = list(events)
    runs = _counting_runs(player.pk, [event.pk for event in events]) if player and events else []
    by_event = {run.event_id: run for run in runs}
    return [(event, by_event.get(event.pk)) for event in events]


@Prepared
def _counting_runs(player_id: Slot, event_ids: Slot) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, event__in=event_ids, counting=True).defer("log")


def is_given_away(draft: Draft) -> bool:
    """Whether an event or a race has had the saved set, which makes its puzzles public."""
    return PuzzleSet.objects.filter(draft=draft, purpose__in=[Purpose.EVENT, Purpose.RACE]).exists()
