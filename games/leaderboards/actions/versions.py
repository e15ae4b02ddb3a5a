"""Keeps each leaderboard's size, score counts and history of changes in step with its rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.conf import settings

from games.infra.inserting import insert_rows, or_update
from games.leaderboards.models import BoardVersion, Change, ScoreCount, new_stamp
from games.leaderboards.scoring import merit_of
from games.leaderboards.signals import boards_changed

CHANGES_KEPT = 100_000
_PRUNE_EVERY = 1000

_CHANGE_COLUMNS = ("board", "player_id", "old_key", "new_key", "from_stamp", "to_stamp")
_VERSION_COLUMNS = ("board", "size", "stamp")
_LOCKING = "ON CONFLICT (board) DO UPDATE SET size = games_ledger.size RETURNING board, size, stamp"
_ADDING = """
    ON CONFLICT (board, merit) DO UPDATE SET players = games_tally.players + excluded.players
"""


class RowChange(NamedTuple):
    """A row's sort key before and after. None is off the leaderboard."""

    board: str
    player_id: int
    old_key: int | None
    new_key: int | None


def record_changes(changes: Sequence[RowChange]) -> None:
    """Call it last in the transaction: it holds up others who change the same leaderboards."""
    versions = _lock_versions({change.board for change in changes})
    counts: Counter[tuple[str, int]] = Counter()
    history = []
    for change in changes:
        version = versions[change.board]
        for key, step in ((change.old_key, -1), (change.new_key, 1)):
            if key is not None:
                version.size += step
                counts[change.board, merit_of(key)] += step
        from_stamp, version.stamp = version.stamp, new_stamp()
        history.append((*change, from_stamp, version.stamp))
    _save(versions.values(), counts)
    if settings.REDIS_URL:
        _keep_history(history)


def record_bulk_load(counts: Mapping[tuple[str, int], int]) -> None:
    """Record rows that were loaded in bulk, given how many there are of each board and merit."""
    versions = _lock_versions({board for board, _ in counts})
    for (board, _), players in counts.items():
        versions[board].size += players
    for version in versions.values():
        version.stamp = new_stamp()  # No Change row has this stamp, so the rank index rebuilds.
    _save(versions.values(), counts)


def _save(versions: Iterable[BoardVersion], counts: Mapping[tuple[str, int], int]) -> None:
    rows = [(version.board, version.size, version.stamp) for version in versions]
    insert_rows(BoardVersion, _VERSION_COLUMNS, rows, or_update("board", ("size", "stamp")))
    steps = [(board, merit, step) for (board, merit), step in counts.items() if step]
    insert_rows(ScoreCount, ("board", "merit", "players"), steps, _ADDING)


def _lock_versions(boards: set[str]) -> dict[str, BoardVersion]:
    """Create those that are new and lock the rest. The order of their names prevents deadlock."""
    boards_changed.send(BoardVersion, boards=boards)  # First, so that the locks are held briefly.
    rows = [(board, 0, new_stamp()) for board in sorted(boards)]
    locked = insert_rows(BoardVersion, _VERSION_COLUMNS, rows, _LOCKING)
    return {board: BoardVersion(board, size, stamp) for board, size, stamp in locked}


def _keep_history(changes: Sequence[tuple[object, ...]]) -> None:
    ids = [pk for (pk,) in insert_rows(Change, _CHANGE_COLUMNS, changes, "RETURNING id")]
    if any(pk % _PRUNE_EVERY == 0 for pk in ids):
        Change.objects.filter(pk__lte=max(ids) - CHANGES_KEPT).delete()
