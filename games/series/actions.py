"""Making, changing and deleting series. The caller has checked that the player may."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.dailies.models import TITLE_LENGTH, Event
from games.engine.rules import rules_for
from games.errors import BadInputError, ConflictError, NotFoundError
from games.infra.language import isolate, number
from games.infra.text import clean_title
from games.leagues.actions import lock_league
from games.leagues.models import League
from games.leagues.queries import is_run_by_staff
from games.runs.actions.settling import settle_crowd
from games.runs.models import Run
from games.series.models import MOST_EVENTS, MOST_IN_A_LEAGUE, Series
from games.series.queries import SeriesLeaderboard, events_for, events_of, version_of
from games.web.versions import require_unchanged
from games.words.queries import require_fit_title


@transaction.atomic
def create_series(
    maker: Player,
    league: League | None,
    *,
    title: str,
    events: Iterable[Event],
    counted: int | None = None,
) -> Series:
    """A series of the league or, with none, of the site. Without `counted`, every event counts."""
    Player.objects.lock(maker.pk)
    if league:
        lock_league(league)
    if league and league.series.count() >= MOST_IN_A_LEAGUE:
        message = ngettext(
            "A league has %(count)s series at most. Delete one to make another.",
            "A league has %(count)s series at most. Delete one to make another.",
            MOST_IN_A_LEAGUE,
        )
        raise ConflictError(message % {"count": MOST_IN_A_LEAGUE}, "too_many_series")
    return _store(Series(league=league, maker=maker), title, events, counted)


@transaction.atomic
def change_series(
    series: Series,
    *,
    title: str,
    events: Iterable[Event],
    counted: int | None = None,
    seen: str | None = None,
) -> Series:
    """`seen` is the `version_of` the series that the page showed."""
    return _store(_lock(series, seen), title, events, counted)


@transaction.atomic
def delete_series(series: Series, seen: str | None = None) -> None:
    """Its events and their runs stay."""
    _lock(series, seen).delete()


def settled_standings(series: Series) -> SeriesLeaderboard:
    """The standings, on which every run that has fallen due is counted."""
    events = events_of(series)
    settle_crowd(Run.objects.filter(event__in=events))
    return SeriesLeaderboard.of(series, events)


def series_title(title: str) -> str:
    return clean_title(title, TITLE_LENGTH, _("A series’ title"), "bad_title")


def _lock(series: Series, seen: str | None) -> Series:
    stored = Series.objects.select_for_update().filter(pk=series.pk).first()
    if stored is None:
        raise NotFoundError(_("This series has just been deleted."))
    change = _("This series has been changed meanwhile, and is now “%(title)s”.")
    require_unchanged(seen, version_of(stored), change % {"title": isolate(stored.title)})
    return stored


def _store(series: Series, title: str, events: Iterable[Event], counted: int | None) -> Series:
    if (title := series_title(title)) != series.title:
        require_fit_title(title, "bad_title", is_staff=is_run_by_staff(series.league))
    series.title, series.counted = title, counted
    if counted is not None and not 1 <= counted <= MOST_EVENTS:
        message = ngettext(
            "From 1 to %(count)s event can count.",
            "From 1 to %(count)s events can count.",
            MOST_EVENTS,
        )
        raise BadInputError(message % {"count": MOST_EVENTS}, "bad_count")
    chosen = _checked_events(series.league, {event.pk for event in events})
    series.save()
    series.events.set(chosen)
    return series


def _checked_events(league: League | None, event_ids: set[str]) -> list[Event]:
    if not 1 <= len(event_ids) <= MOST_EVENTS:
        message = ngettext(
            "A series has 1 to %(count)s event, not %(given)s.",
            "A series has 1 to %(count)s events, not %(given)s.",
            MOST_EVENTS,
        ) % {"count": MOST_EVENTS, "given": number(len(event_ids))}
        raise BadInputError(message, "bad_events")
    # Locked, so that none is deleted before the series points to it.
    found = events_for(league).filter(pk__in=event_ids).select_for_update(no_key=True)
    events = list(found.order_by("pk"))
    if len(events) < len(event_ids):
        if league:
            message = _("One of those events is deleted, or is not this league’s.")
        else:  # Only staff make a series of the site.
            message = "One of those events is deleted, or is not the site’s."
        raise BadInputError(message, "bad_events")
    games = sorted({rules_for(event.game).label for event in events})
    if len(games) > 1:
        message = _("A series is of one game, as points in %(game)s and %(other)s do not compare.")
        raise BadInputError(message % {"game": games[0], "other": games[1]}, "bad_events")
    return events
