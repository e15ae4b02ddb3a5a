"""Plain inserts for the crowd's rows, which the ORM takes longer to word than to store."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

_VALUES_A_STATEMENT = 15_000


def insert_rows(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], ending: str = ""
) -> list[Any]:
    """`ending` is an ON CONFLICT or a RETURNING clause. Gives the rows that it returns."""
    names = ", ".join([f'"{column}"' for column in columns])
    beginning = f"INSERT INTO {model._meta.db_table} ({names}) VALUES"
    slots = f"({', '.join(['%s'] * len(columns))})"
    most = _VALUES_A_STATEMENT // len(columns)
    returned = []
    with connection.cursor() as cursor:
        for start in range(0, len(rows), most):
            batch = rows[start : start + most]
            statement = f"{beginning} {', '.join([slots] * len(batch))} {ending}"
            cursor.execute(statement, [value for row in batch for value in row])
            if "RETURNING" in ending:
                returned += cursor.fetchall()
    return returned


def insert_new(row: Model, *, unless_taken: bool = False) -> bool:
    """As `save(force_insert=True)`, with no signals. False if it gave way to a row that exists."""
    meta = row._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    ending = f"{'ON CONFLICT DO NOTHING' if unless_taken else ''} RETURNING {meta.pk.column}"
    inserted = insert_rows(type(row), [str(field.column) for field in fields], [values], ending)
    if inserted:
        row.pk = inserted[0][0]
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return bool(inserted)


def or_update(key: str, columns: Sequence[str]) -> str:
    """The ending that makes an insert overwrite these columns of a row that exists."""
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns)
    return f"ON CONFLICT ({key}) DO UPDATE SET {updates}"
