"""Inserts in plain SQL, for busy paths where the ORM costs more than the statement does."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from games.infra.batching import batches
from games.infra.planned import fetch_planned

_VALUES_A_STATEMENT = 15_000
_FEW_ROWS = 18
"""Statements of so few rows come again and again, so their plans are worth keeping."""


def insert_rows(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], ending: str = ""
) -> list[Any]:
    """`ending` is an ON CONFLICT or a RETURNING clause. Gives the rows that it returns."""
    names = ", ".join([f'"{column}"' for column in columns])
    beginning = f"INSERT INTO {model._meta.db_table} ({names}) VALUES"
    slots = f"({', '.join(['%s'] * len(columns))})"
    most = _VALUES_A_STATEMENT // len(columns)
    returned = []
    for batch in batches(rows, most):
        statement = f"{beginning} {', '.join([slots] * len(batch))} {ending}"
        values = [value for row in batch for value in row]
        if len(batch) <= _FEW_ROWS:
            returned += fetch_planned(statement, values)
            continue
        with connection.cursor() as cursor:
            cursor.execute(statement, values)
            if "RETURNING" in ending:
                returned += cursor.fetchall()
    return returned


def or_update(key: str, columns: Sequence[str]) -> str:
    """The ending that makes an insert overwrite these columns of a row that exists."""
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns)
    return f"ON CONFLICT ({key}) DO UPDATE SET {updates}"
