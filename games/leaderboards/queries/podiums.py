"""The first three places of many days at once."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from games.dailies.models import Day
from games.leaderboards.models import BoardVersion, Entry
from games.leaderboards.periods import day_of
from games.leaderboards.scoring import board_name

PLACES = 3


class Finisher(NamedTuple):
    rank: int
    name: str
    score: int | None
    time_ms: int


class Podium(NamedTuple):
    day: Day
    players: int
    finishers: list[Finisher]
    """Ties can make them more than three. A void day has none."""

    @property
    def winners(self) -> list[Finisher]:
        return [each for each in self.finishers if each.rank == 1]


def podiums(days: Iterable[Day]) -> list[Podium]:
    """In two queries. A day is left out if its leaderboard has never had a row."""
    by_board = {board_name(day.game, day_of(day.date)): day for day in days}
    keys = Entry.objects.filter(board=OuterRef("board")).order_by("sort_key").values("sort_key")
    versions = BoardVersion.objects.filter(board__in=by_board)
    sizes, placed = {}, Q(board__in=[])
    for board, size, last in versions.values_list(
        "board", "size", Subquery(keys[PLACES - 1 : PLACES])
    ):
        sizes[board] = size
        # A void day's rows leave in batches, so some may still be there.
        if not by_board[board].is_void:
            placed |= Q(board=board) if last is None else Q(board=board, sort_key__lte=last)
    finishers = _finishers(placed)
    return [
        Podium(day, sizes[board], finishers[board])
        for board, day in by_board.items()
        if board in sizes
    ]


def _finishers(placed: Q) -> defaultdict[str, list[Finisher]]:
    found: defaultdict[str, list[Finisher]] = defaultdict(list)
    ranks: dict[tuple[str, int], int] = {}
    columns = ("board", "sort_key", "player_id", "player__name", "score", "time_ms")
    # Sorted here, or the database might walk the whole index to get them in order.
    for board, key, _, *result in sorted(Entry.objects.filter(placed).values_list(*columns)):
        rank = ranks.setdefault((board, key), len(found[board]) + 1)
        found[board].append(Finisher(rank, *result))
    return found
