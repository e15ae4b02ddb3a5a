"""Books each move of a row in its leaderboard's size, tallies and list of changes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from django.conf import settings
from django.db import connection

from games.models import Change, Ledger
from games.models.leaderboards import new_stamp
from games.scoring import merit_of

CHANGES_KEPT = 100_000
_PRUNE_EVERY = 1000
_TALLIES_A_STATEMENT = 5000

# The ORM's upsert can replace a value but not add to it.
_ADD_TO_TALLIES = """
    INSERT INTO games_tally (board, merit, players) VALUES {rows}
    ON CONFLICT (board, merit) DO UPDATE SET players = games_tally.players + excluded.players
"""


def book(changes: Sequence[Change]) -> None:
    """Call it last in the transaction: it holds up others who change the same leaderboards."""
    ledgers = _lock_ledgers({change.board for change in changes})
    tallies: Counter[tuple[str, int]] = Counter()
    for change in changes:
        ledger = ledgers[change.board]
        for key, step in ((change.old_key, -1), (change.new_key, 1)):
            if key is not None:
                ledger.size += step
                tallies[change.board, merit_of(key)] += step
        change.from_stamp, change.to_stamp = ledger.stamp, new_stamp()
        ledger.stamp = change.to_stamp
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
    Ledger.objects.bulk_create(
        ledgers, update_conflicts=True, unique_fields=["board"], update_fields=["size", "stamp"]
    )
    _add_to_tallies(tallies)


def _add_to_tallies(steps: Mapping[tuple[str, int], int]) -> None:
    rows = [(board, merit, step) for (board, merit), step in steps.items() if step]
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _TALLIES_A_STATEMENT):
            batch = rows[start : start + _TALLIES_A_STATEMENT]
            statement = _ADD_TO_TALLIES.format(rows=", ".join(["(%s, %s, %s)"] * len(batch)))
            cursor.execute(statement, [value for row in batch for value in row])


def _lock_ledgers(boards: set[str]) -> dict[str, Ledger]:
    # Always in the order of their names, and new ones first, so that no two writers deadlock.
    ledgers = Ledger.objects.filter(board__in=boards).order_by("board")
    if ledgers.count() < len(boards):
        new = [Ledger(board=board) for board in sorted(boards)]
        Ledger.objects.bulk_create(new, ignore_conflicts=True)
    return {ledger.board: ledger for ledger in ledgers.select_for_update()}


def _keep(changes: Sequence[Change]) -> None:
    Change.objects.bulk_create(changes)
    if any(change.pk % _PRUNE_EVERY == 0 for change in changes):
        Change.objects.filter(pk__lte=changes[-1].pk - CHANGES_KEPT).delete()
