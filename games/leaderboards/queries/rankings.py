"""The rows of one leaderboard in order: everyone's, or those of a league's members."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from django.db.models import BooleanField, IntegerField, QuerySet, Subquery, Sum
from django.db.models.expressions import Combinable, RawSQL
from django.db.models.functions import Coalesce

from games.accounts.names import folded_name
from games.accounts.queries.names import names_beginning
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import BoardVersion, Entry, ScoreCount
from games.leaderboards.rank_index import rank_index
from games.leaderboards.scoring import Place, Standing, merit_of, private_board, sort_key

_ABOVE_ALL = Place(-(1 << 63), 0)


class Listed(NamedTuple):
    place: Place
    name: str
    standing: Standing
    stamp: int | None = None
    size: int | None = None
    """These two are the leaderboard's, if they were read with the row."""


class Ranking(Protocol):
    def size(self) -> int: ...

    def find(self, player_id: int) -> Listed | None: ...

    def find_name(self, name: str) -> Listed | None:
        """The row of exactly that name, if it can be found without looking up its player."""

    def beginning(self, text: str, limit: int) -> list[Listed]:
        """The best rows whose names begin so, in any case."""

    def after(self, place: Place | None, limit: int) -> list[Listed]:
        """The rows that follow the place, or the first rows."""

    def before(self, place: Place, limit: int) -> list[Listed]:
        """The rows just before the place, best first."""

    def locate(self, key: int, stamp: int | None = None) -> tuple[int, int]:
        """How many rows beat the sort key, and how many equal it."""


class SiteRanking:
    def __init__(self, board: str) -> None:
        self._board = board

    def size(self) -> int:
        return (_size.first(self._board) or (0,))[0]

    def find(self, player_id: int) -> Listed | None:
        return _first(_entry(self._board, player_id, by="player"))

    def find_name(self, name: str) -> Listed | None:
        # A NUL character would make a PostgreSQL query fail.
        return None if "\0" in name else _first(_entry(self._board, name, by="player__name"))

    def beginning(self, text: str, limit: int) -> list[Listed]:
        found = Entry.objects.filter(names_beginning(text), board=self._board)
        return _listed(_columns(found).order_by("sort_key", "player_id")[:limit])

    def after(self, place: Place | None, limit: int) -> list[Listed]:
        return _listed(_beside(self._board, *(place or _ABOVE_ALL), side=">", limit=limit))

    def before(self, place: Place, limit: int) -> list[Listed]:
        return _listed(_beside(self._board, *place, side="<", limit=limit))[::-1]

    def locate(self, key: int, stamp: int | None = None) -> tuple[int, int]:
        index = rank_index()
        return (index and index.locate(self._board, key, stamp)) or self.locate_in_sql(key)

    def locate_in_sql(self, key: int) -> tuple[int, int]:
        """Better scores are counted already, so only quicker rows of the same score are read."""
        merit = merit_of(key)
        return _ahead_and_tied.first(self._board, merit, sort_key(merit, 0), key) or (0, 0)


@Prepared
def _size(board: Slot) -> QuerySet[BoardVersion, tuple[int]]:
    return BoardVersion.objects.filter(board=board).values_list("size")


@Prepared
def _entry(board: Slot, player: Slot, *, by: str) -> QuerySet[Entry, Any]:
    return _columns(Entry.objects.filter(board=board, **{by: player}), board)


@Prepared
def _beside(
    board: Slot, key: Slot, player_id: Slot, *, side: str, limit: int
) -> QuerySet[Entry, Any]:
    """The rows on one side of a place, the nearest first."""
    # Comparing both columns as one row value lets the index be used, however many rows tie.
    beyond = RawSQL(f"(sort_key, player_id) {side} (%s, %s)", (key, player_id), BooleanField())
    entries = Entry.objects.filter(beyond, board=board).order_by("sort_key", "player_id")
    return _columns(entries if side == ">" else entries.reverse(), board)[:limit]


@Prepared
def _ahead_and_tied(
    board: Slot, merit: Slot, quickest_key: Slot, key: Slot
) -> QuerySet[BoardVersion, tuple[int, int]]:
    better = ScoreCount.objects.filter(board=board, merit__gt=merit)
    quicker = Entry.objects.filter(board=board, sort_key__gte=quickest_key, sort_key__lt=key)
    tied = Entry.objects.filter(board=board, sort_key=key)
    # One statement, so that all three see the same moment.
    return BoardVersion.objects.filter(board=board).values_list(
        ahead_of(better, quicker), RowCount(tied.values("player"))
    )


class PlayerGroup(Protocol):
    """A few players, such as a league, to whom a leaderboard can be narrowed."""

    pk: Any

    @classmethod
    def players_of(cls, pk: Any) -> QuerySet[Any, Any]:
        """The ids of that group's players, as a subquery."""

    def listed_names(self) -> dict[int, str]:
        """What the group itself calls some of its players, by their ids."""


class GroupRanking:
    """A group is small, so its rows are read once and ranked in memory."""

    def __init__(self, board: str, league: PlayerGroup) -> None:
        self._board, self._league = board, league

    @cached_property
    def _rows(self) -> list[Listed]:
        boards, kind = [self._board, private_board(self._board)], type(self._league)
        return sorted(_listed(_of_group(boards, self._league.pk, kind=kind)))

    @cached_property
    def _places(self) -> list[Place]:
        return [row.place for row in self._rows]

    def size(self) -> int:
        return len(self._rows)

    def find(self, player_id: int) -> Listed | None:
        return next((row for row in self._rows if row.place.player_id == player_id), None)

    def find_name(self, name: str) -> Listed | None:
        return next((row for row in self._rows if row.name == name), None)

    def beginning(self, text: str, limit: int) -> list[Listed]:
        """A listed name is also found by any of its later words, such as a surname."""
        start, names = folded_name(text), self._league.listed_names()
        return [
            row
            for row in self._rows
            if folded_name(row.name).startswith(start)
            or f" {start}" in f" {folded_name(names.get(row.place.player_id, ''))}"
        ][:limit]

    def after(self, place: Place | None, limit: int) -> list[Listed]:
        start = bisect_right(self._places, place) if place else 0
        return self._rows[start : start + limit]

    def before(self, place: Place, limit: int) -> list[Listed]:
        end = bisect_left(self._places, place)
        return self._rows[max(0, end - limit) : end]

    def locate(self, key: int, stamp: int | None = None) -> tuple[int, int]:
        ahead = bisect_left(self._places, Place(key, 0))
        return ahead, bisect_left(self._places, Place(key + 1, 0)) - ahead


@Prepared
def _of_group(boards: Slot, pk: Slot, *, kind: type[PlayerGroup]) -> QuerySet[Entry, Any]:
    return _columns(Entry.objects.filter(board__in=boards, player__in=kind.players_of(pk)))


class RowCount(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


def ahead_of(better: QuerySet[ScoreCount], quicker: QuerySet[Entry]) -> Combinable:
    """How many rows are ahead: those counted as better, plus the quicker ones of equal score."""
    counted = better.values("board").annotate(total=Sum("players")).values("total")
    return Coalesce(Subquery(counted), 0) + RowCount(quicker.values("player"))


def _columns(entries: QuerySet[Entry], board: Slot | None = None) -> QuerySet[Entry, Any]:
    version = BoardVersion.objects.filter(board=board)
    of_board = [Subquery(version.values(name)) for name in ("stamp", "size") if board]
    return entries.values_list("player", "player__name", *Standing._fields, *of_board)


def _listed(rows: Iterable[Any]) -> list[Listed]:
    return [Listed(Place(row[2], row[0]), row[1], Standing(*row[2:7]), *row[7:]) for row in rows]


def _first(rows: Iterable[Any]) -> Listed | None:
    return next(iter(_listed(rows)), None)
