"""Running a query that comes again and again, so that PostgreSQL plans it only once.

Planning a simple read costs the server twice what running it does. Django never has a statement
prepared, because behind a pooler such as PgBouncer the next call may reach another session.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections

_STATEMENTS_A_CONNECTION = 300
_CALLS_BEFORE_PLANNING = 2


def fetch_planned(sql: str, params: Sequence[Any]) -> list[Any]:
    """Run a statement, and give its rows if it has any."""
    database = connections[DEFAULT_DB_ALIAS]
    # SQLite keeps its recent statements unasked, and Django cannot log a planned one.
    if database.vendor != "postgresql" or database.queries_logged:
        with database.cursor() as cursor:
            cursor.execute(sql, params)
            return list(cursor.fetchall()) if cursor.description else []
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        own: Any = _cursors_of(database.connection)(sql)
        database.make_cursor(own).execute(sql, params)
        return own.fetchall() if own.pgresult and own.pgresult.nfields else []


def _cursors_of(session: psycopg.Connection[Any]) -> Callable[[str], psycopg.Cursor[Any]]:
    """A cursor for each statement, because one that repeats itself reuses its converters."""
    if "cursor_for" not in vars(session):
        if _is_direct(session):
            session.prepare_threshold = _CALLS_BEFORE_PLANNING
            session.prepared_max = _STATEMENTS_A_CONNECTION
        kept = lru_cache(_STATEMENTS_A_CONNECTION)
        vars(session)["cursor_for"] = kept(lambda sql: psycopg.Cursor(session))
    cursor_for: Callable[[str], psycopg.Cursor[Any]] = vars(session)["cursor_for"]
    return cursor_for


def _is_direct(session: psycopg.Connection[Any]) -> bool:
    """A pooler makes up the process id that it greets a client with."""
    return session.execute("SELECT pg_backend_pid()").fetchone() == (session.info.backend_pid,)
