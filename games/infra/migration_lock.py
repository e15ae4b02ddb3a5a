"""The lock that processes take turns with to migrate or restore the database."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from psycopg_pool import PoolTimeout

logger = logging.getLogger(__name__)

# Not the key that earlier releases locked for a session, which PgBouncer may still be holding.
_ADVISORY_LOCK = 0x6D696772617465  # "migrate"
_PATIENCE_SECONDS = 3600
_QUIET_SECONDS = 1
_POLL_SECONDS = 0.2

_has_turn = ContextVar("has_turn", default=False)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep other processes from migrating. The lock dies with its holder, who may take it again.

    On PostgreSQL the block is one transaction, since behind PgBouncer nothing longer has a session
    to itself. So it needs one connection, and leaves nothing half done.
    """
    with ExitStack() as held:
        if not _has_turn.get():
            held.enter_context(
                _sqlite_turn() if connection.vendor == "sqlite" else _postgres_turn()
            )
            held.callback(_has_turn.reset, _has_turn.set(True))
        yield


def cannot_open(error: DatabaseError) -> CommandError:
    where = "DATABASE_URL" if connection.vendor == "postgresql" else "FEWEST_DATA_DIR"
    return CommandError(f"Cannot open the database that {where} leads to: {error}")


@contextmanager
def _sqlite_turn() -> Iterator[None]:
    # A second SQLite file serves as a lock that works on every system.
    path = settings.DATA_DIR / "migrate.lock"
    with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        yield


def _postgres_turn() -> ExitStack:
    """Asks again and again, because to wait for the lock would tie up a server connection."""
    began, has_told = time.monotonic(), False
    while (turn := _try_for_turn()) is None:
        waited = time.monotonic() - began
        if waited > _PATIENCE_SECONDS:
            raise CommandError("Another process has kept the database to itself for an hour.")
        if waited > _QUIET_SECONDS and not has_told:
            logger.info("Waiting for another process, which is migrating or has every connection.")
            has_told = True
        time.sleep(_POLL_SECONDS)
    return turn


def _try_for_turn() -> ExitStack | None:
    try:
        with ExitStack() as turn:
            turn.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                # This frees the lock if its holder's machine vanishes without a word.
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '10min'")
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
                return turn.pop_all() if cursor.fetchone()[0] else None
    except DatabaseError as error:
        # These are how a long stay in PgBouncer's queue ends.
        if not (isinstance(error.__cause__, PoolTimeout) or "query_wait_timeout" in str(error)):
            raise cannot_open(error) from error
        connection.close()
        return None
