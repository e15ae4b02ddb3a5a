"""Copying an SQLite file's rows into PostgreSQL.

Not `dumpdata` and `loaddata`, which round times and clash with the rows that `migrate` makes, nor
`bulk_create`, which gives each `auto_now` column the time of the copy.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from games.backups import postgres, sqlite

_SOURCE = "source"


def copy_to_postgres(file: Path) -> tuple[int, int]:
    """Replace every row, or none. Returns how many rows and tables were copied."""
    with _reading(file) as last_ids, postgres.emptied(sqlite.migrations_in(file)) as models:
        rows = sum(map(_copy, models))
        for model in models:
            table, key = model._meta.db_table, model._meta.auto_field
            if key and last_ids.get(table):
                postgres.set_last_id(table, str(key.column), last_ids[table])
    return rows, len(models)


@contextmanager
def _reading(file: Path) -> Iterator[dict[str, int]]:
    """Opens the file at one instant, and gives each table's last id."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    configured = connections.configure_settings({"default": options})["default"]
    connections[_SOURCE] = source = DatabaseWrapper(configured, _SOURCE)
    try:
        with transaction.atomic(_SOURCE), source.cursor() as cursor:
            yield dict(cursor.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    finally:
        source.close()
        del connections[_SOURCE]


def _copy(model: type[Model]) -> int:
    fields = model._meta.concrete_fields
    rows = model._base_manager.using(_SOURCE).values_list(*(field.attname for field in fields))
    statement = postgres.copy_into(model._meta.db_table, [str(field.column) for field in fields])
    target = connections[connection.alias]  # The proxy would be looked up for every value.
    with target.cursor() as cursor:
        with cursor.copy(statement) as copy:
            for row in rows.order_by().iterator():
                pairs = zip(fields, row, strict=True)
                copy.write_row([field.get_db_prep_save(value, target) for field, value in pairs])
        return int(cursor.rowcount)
