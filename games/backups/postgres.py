"""Reading and replacing all of a site's rows in PostgreSQL.

Each is one transaction of COPY statements. That needs no pg_dump of the server's version and no
special right, and works through a pooler in transaction mode.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Model
from psycopg import sql

from games.backups import schema
from games.infra.job_runner import POLL_SECONDS
from games.infra.migration_lock import one_at_a_time

_CHUNK_BYTES = 256 * 1024
_LOOKS_A_SECOND = 10
_POLLS_TO_WAIT = 2


@contextmanager
def one_instant() -> Iterator[None]:
    """Within this, every table is read as it was at the start, and no writer waits."""
    with _long_transaction("REPEATABLE READ, READ ONLY"):
        yield


@contextmanager
def emptied(migrations: schema.Migrations) -> Iterator[list[type[Model]]]:
    """Empty tables as those migrations make them, for the block to fill. Later ones then run.

    Nothing changes unless all of that ends well.
    """
    with _long_transaction("READ COMMITTED"), one_at_a_time(), connection.cursor() as cursor:
        applied = schema.applied_migrations()
        if not applied.issubset(migrations):
            cursor.execute(f"DROP TABLE {_names([*own_tables(), 'django_migrations'])}")
        elif applied:
            cursor.execute(f"TRUNCATE {_names(own_tables())}")
        schema.migrate_to(migrations)
        # Tables come in any order, and a migration has had some of its keys checked at once.
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        yield schema.models_after(migrations)
        if set(migrations) != schema.known_migrations():
            connection.check_constraints()  # A table with keys still to check cannot be altered.
            call_command("migrate", verbosity=0)
    ContentType.objects.clear_cache()


def own_tables() -> list[str]:
    """The site's tables, without the record of migrations and any that the host has added."""
    applied = schema.applied_migrations()
    if applied <= schema.known_migrations():
        return sorted(schema.tables_after(applied))
    # A later release made them, so they can only be told by their names.
    prefixes = ("django_", *(f"{app}_" for app, _ in applied))
    names = connection.introspection.table_names()
    return [name for name in names if name.startswith(prefixes) and name != "django_migrations"]


def columns_of(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {_names([table])} LIMIT 0")
        return [column.name for column in cursor.description]


def last_ids(table: str) -> dict[str, int]:
    """By column, the highest id that was ever given out. Its row may be gone."""
    found = {}
    with connection.cursor() as cursor:
        for sequence in connection.introspection.get_sequences(cursor, table):
            cursor.execute(f"SELECT last_value FROM {_names([sequence['name']])} WHERE is_called")
            if row := cursor.fetchone():
                found[sequence["column"]] = row[0]
    return found


def set_last_id(table: str, column: str, last_id: int) -> None:
    """It never goes back, because a rollback would not undo that."""
    last_id = max(last_id, last_ids(table).get(column, 1))
    with connection.cursor() as cursor:
        statement = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
        cursor.execute(statement, [_names([table]), column, last_id])


def write_table(table: str, columns: list[str], file: IO[bytes]) -> None:
    statement = f"COPY {_names([table])} ({_names(columns)}) TO STDOUT"
    with connection.cursor() as cursor, cursor.copy(statement) as rows:
        for row in rows:
            file.write(row)


def read_table(table: str, columns: list[str], file: IO[bytes]) -> None:
    with connection.cursor() as cursor, cursor.copy(copy_into(table, columns)) as rows:
        while chunk := file.read(_CHUNK_BYTES):
            rows.write(chunk)


def copy_into(table: str, columns: list[str]) -> str:
    return f"COPY {_names([table])} ({_names(columns)}) FROM STDIN"


def has_data() -> bool:
    tables = set(connection.introspection.table_names()).intersection(schema.DATA_TABLES)
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {each} LIMIT 1").fetchone() for each in tables)


def is_in_use() -> bool:
    """Whether anything works on the site's tables. Every web process and worker polls for jobs.

    Open connections would not tell, because a pooler keeps them after the site has stopped.
    """
    with connection.cursor() as cursor:
        [start] = cursor.execute("SELECT clock_timestamp()").fetchone()
        for _ in range(_POLLS_TO_WAIT * POLL_SECONDS * _LOOKS_A_SECOND):
            others = cursor.execute(
                "SELECT state <> 'idle' OR query_start > %s, query FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
                " AND backend_type = 'client backend'",
                [start],
            ).fetchall()
            if not others:
                return False
            if any(is_at_work and "games_" in query for is_at_work, query in others):
                return True
            time.sleep(1 / _LOOKS_A_SECOND)
    return False


@contextmanager
def _long_transaction(isolation: str) -> Iterator[None]:
    with transaction.atomic(), connection.wrap_database_errors:
        with connection.cursor() as cursor:
            cursor.execute(f"SET TRANSACTION ISOLATION LEVEL {isolation}")
            cursor.execute("SET LOCAL statement_timeout = 0")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SET LOCAL DateStyle = ISO")
        yield


def _names(names: list[str]) -> str:
    return ", ".join(sql.Identifier(name).as_string() for name in names)
