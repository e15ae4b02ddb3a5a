"""Making, changing and deleting events. The caller has checked that the player may."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.curation.actions.previews import record_set_seen, unrank_previewers
from games.curation.models import Draft
from games.dailies.actions.days import give_set
from games.dailies.models import TITLE_LENGTH, Event, PuzzleSet
from games.engine.rules import rules_for
from games.engine.rules.base import NO_CLOCK, USUAL_CLOCK
from games.errors import BadInputError, ConflictError, NotFoundError
from games.infra.clock import to_ms
from games.infra.language import isolate
from games.infra.text import clean_title
from games.leagues.actions import lock_league
from games.leagues.models import League
from games.leagues.queries import is_run_by_staff
from games.web.versions import require_unchanged
from games.words.queries import require_fit_title
from solvers.language import joined

LONGEST = timedelta(days=92)
FURTHEST_AHEAD = timedelta(days=366)
MOST_IN_A_LEAGUE = 300
MOST_A_DAY = 40
"""How many events one owner can make in 24 hours."""
CLOCKS = (USUAL_CLOCK, 125, 150, 200, 300, NO_CLOCK)
"""What a member can be given, in percent of the usual time."""


def check_plan(
    maker: Player, league: League | None, title: str, opens_at: datetime, closes_at: datetime
) -> None:
    """Raise what `create_event` would, so that no set is built for an event that is refused."""
    require_fit_title(event_title(title), "bad_title", is_staff=is_run_by_staff(league))
    _check_hours(opens_at, closes_at)
    if league is None:
        return
    if league.events.count() >= MOST_IN_A_LEAGUE:
        message = ngettext(
            "A league has %(count)s event at most. Start a new league for more.",
            "A league has %(count)s events at most. Start a new league for more.",
            MOST_IN_A_LEAGUE,
        )
        raise ConflictError(message % {"count": MOST_IN_A_LEAGUE}, "too_many_events")
    lately = maker.events_made.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if lately.count() >= MOST_A_DAY:
        message = ngettext(
            "You can make %(count)s event a day at most.",
            "You can make %(count)s events a day at most.",
            MOST_A_DAY,
        )
        raise ConflictError(message % {"count": MOST_A_DAY}, "too_many_events")


@transaction.atomic
def create_event(
    maker: Player,
    league: League | None,
    puzzle_set: PuzzleSet,
    *,
    title: str,
    opens_at: datetime,
    closes_at: datetime,
    has_clock: bool = True,
    is_seen: bool = False,
) -> Event:
    """An event of the league or, with none, of the site. `is_seen` unranks its maker in it."""
    Player.objects.lock(maker.pk)
    if league:
        lock_league(league)
    check_plan(maker, league, title, opens_at, closes_at)
    if puzzle_set.draft:
        _require_unused(puzzle_set.draft)
    event = Event(
        game=puzzle_set.game,
        title=event_title(title),
        league=league,
        is_site_wide=league is None,
        has_clock=has_clock,
        maker=maker,
        opens_at=opens_at,
        ends_at=closes_at,
        closes_at=closes_at,
    )
    give_set(event, puzzle_set)
    if is_seen:
        record_set_seen(maker, event)
    if puzzle_set.curated:
        unrank_previewers(event)
    return event


@transaction.atomic
def change_event(
    event: Event, *, title: str, opens_at: datetime, closes_at: datetime, seen: str | None = None
) -> Event:
    """The title can always change. The hours can only until it opens, as runs rely on them.

    `seen` is the `event_version` that the owner's page had.
    """
    stored = _lock(event)
    require_unchanged(seen, event_version(stored), _("Someone has changed this event meanwhile."))
    if (title := event_title(title)) != stored.title:
        require_fit_title(title, "bad_title", is_staff=is_run_by_staff(stored.league))
    stored.title = title
    if (opens_at, closes_at) != (stored.opens_at, stored.closes_at):
        if stored.locked:
            raise ConflictError(_("This event has opened, so its hours cannot change."), "locked")
        _check_hours(opens_at, closes_at)
        stored.opens_at, stored.ends_at, stored.closes_at = opens_at, closes_at, closes_at
        PuzzleSet.objects.filter(event=stored).update(public_at=closes_at)
    stored.save()
    return stored


@transaction.atomic
def delete_event(event: Event) -> None:
    stored = _lock(event)
    try:
        stored.delete()
    except ProtectedError as error:
        message = _("Someone has played this event, so it cannot be deleted.")
        raise ConflictError(message, "played") from error
    stored.puzzle_set.delete()


@transaction.atomic
def give_time(event: Event, member: Player | None, clock_percent: int) -> None:
    """Set one member's clock, before their run begins."""
    if clock_percent not in CLOCKS:
        message = _("A clock is one of %(choices)s percent.")
        raise BadInputError(message % {"choices": joined(map(str, CLOCKS))})
    if not (event.has_clock and rules_for(event.game).time_limit_ms):
        raise ConflictError(_("This event has no clock."), "no_clock")
    member = member and Player.objects.lock(member.pk)
    _lock(event)
    if not (member and member.memberships.filter(league=event.league_id).exists()):
        raise NotFoundError(_("Nobody of that name is in this league."))
    if event.runs.filter(player=member, counting=True).exists():
        raise ConflictError(_("They have begun their run, so its clock cannot change."), "begun")
    event.extra_times.filter(player=member).delete()
    if clock_percent != USUAL_CLOCK:
        event.extra_times.create(player=member, clock_percent=clock_percent)


def event_version(event: Event) -> str:
    return f"{to_ms(event.opens_at)} {to_ms(event.closes_at)} {event.title}"


def event_title(title: str) -> str:
    return clean_title(title, TITLE_LENGTH, _("An event's title"), "bad_title")


def _lock(event: Event) -> Event:
    if stored := Event.objects.select_for_update().filter(pk=event.pk).first():
        return stored
    raise NotFoundError(_("This event has just been deleted."))


def _check_hours(opens_at: datetime, closes_at: datetime) -> None:
    now = timezone.now()
    if closes_at <= opens_at:
        raise BadInputError(_("An event must close after it opens."))
    if closes_at <= now:
        raise BadInputError(_("That closing time has passed already."))
    if opens_at > now + FURTHEST_AHEAD:
        raise BadInputError(_("An event opens within a year from now."))
    if closes_at - opens_at > LONGEST:
        message = ngettext(
            "An event lasts %(count)s day at most.",
            "An event lasts %(count)s days at most.",
            LONGEST.days,
        )
        raise BadInputError(message % {"count": LONGEST.days})


def _require_unused(draft: Draft) -> None:
    """Of two contests on one secret set, each would give the other away."""
    secret = {"puzzle_set__draft": draft, "closes_at__gt": timezone.now()}
    if day := draft.days().filter(**secret).first():
        # Only the site's own sets become dailies, so only staff read this.
        message = (
            f"“{draft}” is the set of {day.date}, which has not closed. This would give it away."
        )
    elif event := Event.objects.filter(**secret).first():
        message = _(
            "“%(set)s” is the set of the event “%(event)s”, which has not closed."
            " This would give it away."
        ) % {"set": isolate(draft), "event": isolate(event)}
    else:
        return
    raise ConflictError(message, "set_in_use")
