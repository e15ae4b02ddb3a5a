"""Books each move of a row in its leaderboard's size, tallies and list of changes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.conf import settings

from games.inserting import insert_rows, or_update
from games.models import Change, Ledger, Tally
from games.models.leaderboards import new_stamp
from games.scoring import merit_of

CHANGES_KEPT = 100_000
_PRUNE_EVERY = 1000

_CHANGE_COLUMNS = ("board", "player_id", "old_key", "new_key", "from_stamp", "to_stamp")
_LEDGER_COLUMNS = ("board", "size", "stamp")
_LOCKING = "ON CONFLICT (board) DO UPDATE SET size = games_ledger.size RETURNING board, size, stamp"
_ADDING = """
    ON CONFLICT (board, merit) DO UPDATE SET players = games_tally.players + excluded.players
"""


class Shift(NamedTuple):
    """A row's sort key before and after. None is off the leaderboard."""

    board: str
    player_id: int
    old_key: int | None
    new_key: int | None


def book(shifts: Sequence[Shift]) -> None:
    """Call it last in the transaction: it holds up others who change the same leaderboards."""
    ledgers = _lock_ledgers({shift.board for shift in shifts})
    tallies: Counter[tuple[str, int]] = Counter()
    changes = []
    for shift in shifts:
        ledger = ledgers[shift.board]
        for key, step in ((shift.old_key, -1), (shift.new_key, 1)):
            if key is not None:
                ledger.size += step
                tallies[shift.board, merit_of(key)] += step
        from_stamp, ledger.stamp = ledger.stamp, new_stamp()
        changes.append((*shift, from_stamp, ledger.stamp))
    _save(ledgers.values(), tallies)
    if settings.REDIS_URL:
        _keep(changes)


def book_in_bulk(tallies: Mapping[tuple[str, int], int]) -> None:
    """Book rows that were loaded in bulk, given how many there are of each board and merit."""
    ledgers = _lock_ledgers({board for board, _ in tallies})
    for (board, _), players in tallies.items():
        ledgers[board].size += players
    for ledger in ledgers.values():
        ledger.stamp = new_stamp()  # No change leads here, so any rank index is rebuilt.
    _save(ledgers.values(), tallies)


def _save(ledgers: Iterable[Ledger], tallies: Mapping[tuple[str, int], int]) -> None:
    rows = [(ledger.board, ledger.size, ledger.stamp) for ledger in ledgers]
    insert_rows(Ledger, _LEDGER_COLUMNS, rows, or_update("board", ("size", "stamp")))
    steps = [(board, merit, step) for (board, merit), step in tallies.items() if step]
    insert_rows(Tally, ("board", "merit", "players"), steps, _ADDING)


def _lock_ledgers(boards: set[str]) -> dict[str, Ledger]:
    """Make those that are new and lock the rest, in the order of their names against deadlock."""
    rows = [(board, 0, new_stamp()) for board in sorted(boards)]
    locked = insert_rows(Ledger, _LEDGER_COLUMNS, rows, _LOCKING)
    return {board: Ledger(board, size, stamp) for board, size, stamp in locked}


def _keep(changes: Sequence[tuple[object, ...]]) -> None:
    ids = [pk for (pk,) in insert_rows(Change, _CHANGE_COLUMNS, changes, "RETURNING id")]
    if any(pk % _PRUNE_EVERY == 0 for pk in ids):
        Change.objects.filter(pk__lte=max(ids) - CHANGES_KEPT).delete()
