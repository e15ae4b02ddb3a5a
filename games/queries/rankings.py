"""The rows of one leaderboard in order: everyone's, or those of a league's members."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from django.db.models import BooleanField, IntegerField, QuerySet, Subquery, Sum
from django.db.models.expressions import Combinable, RawSQL
from django.db.models.functions import Coalesce

from games.models import Entry, League, Ledger, Tally
from games.prepared import Prepared, Slot
from games.rank_index import ledger_of, rank_index
from games.scoring import Place, Standing, merit_of, sort_key


class Listed(NamedTuple):
    place: Place
    name: str
    standing: Standing


class Ranking(Protocol):
    def size(self) -> int: ...

    def find(self, player_id: int) -> Listed | None: ...

    def after(self, place: Place | None, limit: int) -> list[Listed]:
        """The rows that follow the place, or the first rows."""

    def before(self, place: Place, limit: int) -> list[Listed]:
        """The rows just before the place, best first."""

    def locate(self, key: int) -> tuple[int, int]:
        """How many rows beat the sort key, and how many equal it."""


class SiteRanking:
    def __init__(self, board: str) -> None:
        self._board = board

    @property
    def _entries(self) -> QuerySet[Entry]:
        return Entry.objects.filter(board=self._board)

    def size(self) -> int:
        ledger = ledger_of.first(self._board)
        return ledger.size if ledger else 0

    def find(self, player_id: int) -> Listed | None:
        return next(iter(_listed(_entry(self._board, player_id))), None)

    def after(self, place: Place | None, limit: int) -> list[Listed]:
        entries = self._entries.filter(_beyond(">", place)) if place else self._entries
        return _listed(_columns(entries).order_by("sort_key", "player_id")[:limit])

    def before(self, place: Place, limit: int) -> list[Listed]:
        entries = self._entries.filter(_beyond("<", place))
        return _listed(_columns(entries).order_by("-sort_key", "-player_id")[:limit])[::-1]

    def locate(self, key: int) -> tuple[int, int]:
        index = rank_index()
        return (index and index.locate(self._board, key)) or self.locate_in_sql(key)

    def locate_in_sql(self, key: int) -> tuple[int, int]:
        """Tallies count the better scores, so only quicker rows of the same score are walked."""
        merit = merit_of(key)
        return _ahead_and_tied.first(self._board, merit, sort_key(merit, 0), key) or (0, 0)


@Prepared
def _entry(board: Slot, player_id: Slot) -> QuerySet[Entry, Any]:
    return _columns(Entry.objects.filter(board=board, player=player_id))


@Prepared
def _ahead_and_tied(
    board: Slot, merit: Slot, quickest_key: Slot, key: Slot
) -> QuerySet[Ledger, tuple[int, int]]:
    better = Tally.objects.filter(board=board, merit__gt=merit)
    quicker = Entry.objects.filter(board=board, sort_key__gte=quickest_key, sort_key__lt=key)
    tied = Entry.objects.filter(board=board, sort_key=key)
    # One statement, so that all three see the same moment.
    return Ledger.objects.filter(board=board).values_list(
        ahead_of(better, quicker), RowCount(tied.values("player"))
    )


class LeagueRanking:
    """A league is small, so its rows are read once and ranked in memory."""

    def __init__(self, board: str, league: League) -> None:
        members = league.memberships.values("player")
        self._entries = Entry.objects.filter(board=board, player__in=members)

    @cached_property
    def _rows(self) -> list[Listed]:
        return sorted(_listed(_columns(self._entries)))

    @cached_property
    def _places(self) -> list[Place]:
        return [row.place for row in self._rows]

    def size(self) -> int:
        return len(self._rows)

    def find(self, player_id: int) -> Listed | None:
        return next((row for row in self._rows if row.place.player_id == player_id), None)

    def after(self, place: Place | None, limit: int) -> list[Listed]:
        start = bisect_right(self._places, place) if place else 0
        return self._rows[start : start + limit]

    def before(self, place: Place, limit: int) -> list[Listed]:
        end = bisect_left(self._places, place)
        return self._rows[max(0, end - limit) : end]

    def locate(self, key: int) -> tuple[int, int]:
        ahead = bisect_left(self._places, Place(key, 0))
        return ahead, bisect_left(self._places, Place(key + 1, 0)) - ahead


class RowCount(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


def ahead_of(better: QuerySet[Tally], quicker: QuerySet[Entry]) -> Combinable:
    """The rows in some of one leaderboard's tallies, plus some of its entries."""
    tallied = better.values("board").annotate(total=Sum("players")).values("total")
    return Coalesce(Subquery(tallied), 0) + RowCount(quicker.values("player"))


def _beyond(comparison: str, place: Place) -> RawSQL:
    # A comparison of pairs seeks straight into the index, however many rows tie.
    return RawSQL(f"(sort_key, player_id) {comparison} (%s, %s)", place, BooleanField())


def _columns(entries: QuerySet[Entry]) -> QuerySet[Entry, Any]:
    return entries.values_list("player", "player__name", *Standing._fields)


def _listed(rows: Iterable[Any]) -> list[Listed]:
    return [
        Listed(Place(fields[0], player_id), name, Standing(*fields))
        for player_id, name, *fields in rows
    ]
