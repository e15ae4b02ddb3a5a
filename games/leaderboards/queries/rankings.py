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
from games.leaderboards.rank_index import board_version, rank_index
from games.leaderboards.scoring import Place, Standing, merit_of, private_board, sort_key


class Listed(NamedTuple):
    place: Place
    name: str
    standing: Standing


class Ranking(Protocol):
    def size(self) -> int: ...

    def find(self, player_id: int) -> Listed | None: ...

    def beginning(self, text: str, limit: int) -> list[Listed]:
        """The best rows whose names begin so, in any case."""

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
        version = board_version.first(self._board)
        return version.size if version else 0

    def find(self, player_id: int) -> Listed | None:
        return next(iter(_listed(_entry(self._board, player_id))), None)

    def beginning(self, text: str, limit: int) -> list[Listed]:
        found = self._entries.filter(names_beginning(text)).order_by("sort_key", "player_id")
        return _listed(_columns(found)[:limit])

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
        """Better scores are counted already, so only quicker rows of the same score are read."""
        merit = merit_of(key)
        return _ahead_and_tied.first(self._board, merit, sort_key(merit, 0), key) or (0, 0)


@Prepared
def _entry(board: Slot, player_id: Slot) -> QuerySet[Entry, Any]:
    return _columns(Entry.objects.filter(board=board, player=player_id))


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

    def player_ids(self) -> QuerySet[Any, Any]: ...

    def listed_names(self) -> dict[int, str]:
        """What the group itself calls some of its players, by their ids."""


class GroupRanking:
    """A group is small, so its rows are read once and ranked in memory."""

    def __init__(self, board: str, league: PlayerGroup) -> None:
        self._league = league
        boards = [board, private_board(board)]
        self._entries = Entry.objects.filter(board__in=boards, player__in=league.player_ids())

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

    def locate(self, key: int) -> tuple[int, int]:
        ahead = bisect_left(self._places, Place(key, 0))
        return ahead, bisect_left(self._places, Place(key + 1, 0)) - ahead


class RowCount(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


def ahead_of(better: QuerySet[ScoreCount], quicker: QuerySet[Entry]) -> Combinable:
    """How many rows are ahead: those counted as better, plus the quicker ones of equal score."""
    counted = better.values("board").annotate(total=Sum("players")).values("total")
    return Coalesce(Subquery(counted), 0) + RowCount(quicker.values("player"))


def _beyond(comparison: str, place: Place) -> RawSQL:
    # Comparing both columns as one row value lets the index be used, however many rows tie.
    return RawSQL(f"(sort_key, player_id) {comparison} (%s, %s)", place, BooleanField())


def _columns(entries: QuerySet[Entry]) -> QuerySet[Entry, Any]:
    return entries.values_list("player", "player__name", *Standing._fields)


def _listed(rows: Iterable[Any]) -> list[Listed]:
    return [
        Listed(Place(fields[0], player_id), name, Standing(*fields))
        for player_id, name, *fields in rows
    ]
