"""Loading millions of rows, which the ORM would take ten times as long over."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model

# Each gives, for one table, pairs of statements: one that drops something and one that restores it.
_REMOVABLE = {
    "postgresql": """
        SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
        FROM pg_index WHERE indrelid = %(table)s::regclass
            AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
        UNION ALL
        SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
            format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,
                pg_get_constraintdef(oid))
        FROM pg_constraint WHERE conrelid = %(table)s::regclass AND (
            contype = 'f' OR contype IN ('p', 'u') AND NOT EXISTS (
                SELECT FROM pg_constraint WHERE confrelid = %(table)s::regclass))
    """,
    "sqlite": """
        SELECT 'DROP INDEX "' || name || '"', sql FROM sqlite_master
        WHERE type = 'index' AND tbl_name = %(table)s AND sql IS NOT NULL
    """,
}


def insert(model: type[Model], names: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert rows of database values for the named fields. Other fields get their defaults."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    others = [f for name, f in fields.items() if name not in names and not f.primary_key]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in others)
    columns = [f'"{field.column}"' for field in (*(fields[name] for name in names), *others)]
    target = f"{model._meta.db_table} ({', '.join(columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + defaults)
        else:
            statement = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})"
            cursor.executemany(statement, [row + defaults for row in rows])


@contextmanager
def indexes_set_aside(models: Sequence[type[Model]]) -> Iterator[None]:
    """Build the tables' indexes and check their keys once at the end, not row by row.

    Use it inside a transaction, which also puts them back if the load fails.
    """
    with connection.cursor() as cursor:
        restoring = []
        for model in models:
            cursor.execute(_REMOVABLE[connection.vendor], {"table": model._meta.db_table})
            for drop, restore in cursor.fetchall():
                cursor.execute(drop)
                restoring.append(restore)
        yield
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL maintenance_work_mem = '512MB'")
        for restore in restoring:
            cursor.execute(restore)


def finish_loading(models: Sequence[type[Model]]) -> None:
    """Move the tables' sequences past the ids that were given, and tell the planner of the rows."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {', '.join(model._meta.db_table for model in models)}")
