"""A series' players in order. The database sums it from its events' leaderboards.

Nothing is stored for a series, so it follows whatever those follow: bans, verdicts and voiding.
"""

import threading
import time
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection
from django.db.models import Window
from django.db.models.functions import RowNumber

from games.accounts.models import Player
from games.accounts.names import folded_name
from games.accounts.queries.names import names_beginning
from games.dailies.models import Event
from games.infra.threads import waiting_for
from games.leaderboards.models import BoardVersion, Entry
from games.leaderboards.periods import event_period
from games.leaderboards.queries.rankings import Listed, PlayerGroup
from games.leaderboards.scoring import (
    Place,
    Standing,
    board_name,
    merit_of,
    private_board,
    sort_key,
)

CROWD = 1000
LAG_SECONDS = 10
"""A series of the site with more than a `CROWD` of players is summed once in this time at most."""
_KEPT_SECONDS = 24 * 60 * 60
_BEST_FIRST = ("-points", "time_ms", "board")
_SUMMING = """
    SELECT SUM(time_ms) + CAST(SUM(points) AS BIGINT) * %s AS total_key, player
    FROM ({entries}) AS placed WHERE place <= %s GROUP BY player ORDER BY total_key, player
"""

_first_sum = threading.Lock()


class Totals(NamedTuple):
    """Every player's place, best first, in arrays because those leave a cache quickly."""

    sort_keys: Sequence[int]
    player_ids: Sequence[int]
    stamps: Sequence[int] = ()
    """Those of the leaderboards that were summed."""


class SeriesRanking:
    def __init__(
        self, events: Sequence[Event], counted: int | None, league: PlayerGroup | None
    ) -> None:
        self._event_ids = {
            board_name(event.game, event_period(event.pk)): event.pk
            for event in events
            if not event.is_void
        }
        self._counted, self._league = counted or len(events), league
        if league:
            self._event_ids |= {private_board(name): pk for name, pk in self._event_ids.items()}
        self._entries = Entry.objects.filter(board__in=list(self._event_ids))

    def size(self) -> int:
        return len(self._totals.player_ids)

    def find(self, player_id: int) -> Listed | None:
        try:
            index = self._totals.player_ids.index(player_id)
        except ValueError:
            return None
        return next(iter(self._listed([index])), None)

    def find_name(self, name: str) -> Listed | None:
        return None  # Its totals hold no names.

    def beginning(self, text: str, limit: int) -> list[Listed]:
        found = set(self._entries.filter(names_beginning(text)).values_list("player", flat=True))
        listed = self._league.listed_names() if self._league else {}
        word = f" {folded_name(text)}"
        found |= {pk for pk, name in listed.items() if word in f" {folded_name(name)}"}
        indexes = [index for index, pk in enumerate(self._totals.player_ids) if pk in found]
        return self._listed(indexes[:limit])

    def after(self, place: Place | None, limit: int) -> list[Listed]:
        everyone = range(self.size())
        start = bisect_right(everyone, place, key=self._place) if place else 0
        return self._listed(everyone[start : start + limit])

    def before(self, place: Place, limit: int) -> list[Listed]:
        end = bisect_left(range(self.size()), place, key=self._place)
        return self._listed(range(max(0, end - limit), end))

    def locate(self, key: int, stamp: int | None = None) -> tuple[int, int]:
        ahead = bisect_left(self._totals.sort_keys, key)
        return ahead, bisect_right(self._totals.sort_keys, key) - ahead

    def results_of(self, player_ids: Sequence[int]) -> Iterator[tuple[int, str, int, int]]:
        """The player's id, the event's id, the points and the time of each result, best first."""
        entries = self._entries.filter(player__in=player_ids).order_by(*_BEST_FIRST)
        for player_id, board, points, time_ms in entries.values_list(
            "player", "board", "points", "time_ms"
        ):
            yield player_id, self._event_ids[board], points, time_ms

    def _place(self, index: int) -> Place:
        return Place(self._totals.sort_keys[index], self._totals.player_ids[index])

    def _listed(self, indexes: Sequence[int]) -> list[Listed]:
        places = [self._place(index) for index in indexes]
        players = Player.objects.filter(pk__in=[place.player_id for place in places])
        names = dict(players.values_list("pk", "name"))
        return [
            Listed(place, names.get(place.player_id, ""), _standing(place.sort_key))
            for place in places
        ]

    @cached_property
    def _totals(self) -> Totals:
        if not self._event_ids:
            return Totals((), ())
        return self._sum() if self._league else self._kept_totals()

    def _kept_totals(self) -> Totals:
        boards = sorted(self._event_ids)
        key = f"series:{sha256(repr((boards, self._counted)).encode()).hexdigest()}"
        versions = BoardVersion.objects.filter(board__in=boards).order_by("board")
        stamps = list(versions.values_list("stamp", flat=True))

        def sum_and_keep() -> Totals:
            totals = self._sum()._replace(stamps=stamps)
            cache.set(key, tuple(totals), _KEPT_SECONDS)
            return totals

        if (found := cache.get(key)) is None:
            with waiting_for(_first_sum):
                found = cache.get(key) or sum_and_keep()
        kept = Totals(*found)
        if kept.stamps == stamps:
            return kept
        turn = f"{key}:{int(time.time()) // LAG_SECONDS}"
        if len(kept.player_ids) > CROWD and not cache.add(turn, True, LAG_SECONDS):
            return kept
        return sum_and_keep()

    def _sum(self) -> Totals:
        entries = self._entries
        if self._league:
            entries = entries.filter(player__in=self._league.players_of(self._league.pk))
        place = Window(RowNumber(), partition_by="player", order_by=_BEST_FIRST)
        placed = entries.annotate(place=place).values("player", "points", "time_ms", "place")
        # The ORM cannot group rows that it has filtered by a window.
        sql, values = placed.query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(_SUMMING.format(entries=sql), (sort_key(1, 0), *values, self._counted))
            rows = cursor.fetchall()
        return Totals(array("q", (int(key) for key, _ in rows)), array("q", (pk for _, pk in rows)))


def _standing(key: int) -> Standing:
    points = merit_of(key)
    return Standing(key, points, key - sort_key(points, 0))
