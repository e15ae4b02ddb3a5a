"""Finding series, and reading their standings. To outsiders, a league's series does not exist."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, Self

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.models import Event
from games.engine.rules import GAMES, rules_for
from games.errors import NotAllowedError, NotFoundError
from games.leaderboards.periods import Period, Span
from games.leaderboards.queries.leaderboards import Leaderboard, Row
from games.leagues.models import League
from games.leagues.queries import is_owner
from games.series.models import Series
from games.series.ranking import SeriesRanking


def visible_series(series_id: str, viewer: Player | None) -> Series:
    audience = Q(league=None)
    if viewer:
        audience |= Q(league__in=viewer.memberships.values("league"))
    found = Series.objects.filter(audience).select_related("league")
    if re.fullmatch("[0-9a-f]+", series_id) and (series := found.filter(pk=series_id).first()):
        return series
    raise NotFoundError(_("There is no such series, or you are not in its league."))


def owned_series(series_id: str, viewer: Player | None) -> Series:
    """A series of a league that the viewer owns or co-owns."""
    series = visible_series(series_id, viewer)
    if series.league is None or not is_owner(series.league, viewer):
        raise NotAllowedError(_("Only the owners of a series’ league can do that."))
    return series


def events_for(league: League | None) -> QuerySet[Event]:
    """The events that a series of the league, or of the site, can have. The latest is first."""
    events = league.events.all() if league else Event.objects.filter(is_site_wide=True)
    return events.order_by("-opens_at", "-created_at")


def events_of(series: Series) -> list[Event]:
    return list(series.events.order_by("opens_at", "created_at"))


def version_of(series: Series) -> str:
    """Changes with the title, the events or how many count."""
    event_ids = sorted(series.events.values_list("pk", flat=True))
    return sha256(repr((series.title, series.counted, event_ids)).encode()).hexdigest()[:16]


class Part(NamedTuple):
    """What one event brought a player."""

    event: str
    points: int
    time_ms: int
    counts: bool


class Line(NamedTuple):
    row: Row
    parts: list[Part | None]
    """One for each event, or None where they have no ranked run."""


@dataclass(frozen=True)
class SeriesLeaderboard(Leaderboard):
    """A series' totals, paged and ranked as any leaderboard. Get one from `settled_standings`."""

    events: Sequence[Event] = ()
    counted: int | None = None

    @classmethod
    def of(cls, series: Series, events: Sequence[Event]) -> Self:
        # A series can outlive all its events, and then no game's rules are ever asked.
        rules = rules_for(events[0].game if events else next(iter(GAMES)))
        period = Period(Span.EVENT, f"series-{series.pk}")
        return cls(rules, period, league=series.league, events=events, counted=series.counted)

    @cached_property
    def _ranking(self) -> SeriesRanking:
        return SeriesRanking(self.events, self.counted, self.league)

    def row_of(self, player: Player) -> Row | None:
        return super().row_of(player) if self.lists(player) else None

    def line_of(self, player: Player) -> Line | None:
        row = self.row_of(player)
        return next(iter(self.lines([row] if row else [])), None)

    def lines(self, rows: Sequence[Row]) -> list[Line]:
        """The rows with each event's points. Whoever has just left the leaderboards is left out."""
        results = defaultdict(list)
        player_ids = [row.place.player_id for row in rows]
        for player_id, event_id, points, time_ms in self._ranking.results_of(player_ids):
            results[player_id].append((event_id, points, time_ms))
        return [
            Line(row, self._parts(results[row.place.player_id]))
            for row in rows
            if row.place.player_id in results
        ]

    def _parts(self, best_first: list[tuple[str, int, int]]) -> list[Part | None]:
        parts = {
            event_id: Part(event_id, points, time_ms, self.counted is None or place < self.counted)
            for place, (event_id, points, time_ms) in enumerate(best_first)
        }
        return [parts.get(event.pk) for event in self.events]
