"""Queries that the ORM builds once, for the reads that a whole crowd makes at the same moment.

Building a query costs the ORM several times what running it does. So a hot one is written as a
function of its slots, and only its values change from one call to the next:

    @Prepared
    def runs_of(player_ids: Slot, game: Slot) -> QuerySet[Run]:
        return Run.objects.filter(player__in=player_ids, game=game)

    runs_of([1, 2], "tower")

The function runs once, so whatever varies, the present time included, must be a slot. A query that
holds a date, a time or a large number of its own is refused for that reason.
"""

import re
from collections.abc import Callable
from datetime import date, datetime
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet

Row = TypeVar("Row")


class Slot(Expression):
    """Stands for one argument: a plain value or, for an `in` lookup, a list of them."""

    def __init__(self, index: int, length: int | None) -> None:
        super().__init__()
        self.index, self.length = index, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        if self.length is None:
            return "%s", (self,)
        return ", ".join(["%s"] * self.length), (self,)


class Prepared(Generic[Row]):
    """Calling it gives a list of model instances or, after `values_list`, of tuples."""

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self.build = build
        self._compiled = lru_cache(maxsize=256)(self._compile)

    def __call__(self, *values: object) -> list[Row]:
        if None in values or [] in values:
            # The ORM writes different SQL for these: IS NULL, or no condition at all.
            return list(self.build(*values))
        lengths = (len(value) if isinstance(value, list) else None for value in values)
        return self._compiled(*lengths).run(values)

    def first(self, *values: object) -> Row | None:
        return next(iter(self(*values)), None)

    def _compile(self, *lengths: int | None) -> "_Compiled":
        return _Compiled(self.build(*(Slot(*slot) for slot in enumerate(lengths))))


class _Compiled:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        query = queryset.query
        if query.select_related or (query.default_cols and query.annotation_select):
            raise TypeError("A prepared query reads one model's fields, or a values_list.")
        self._compiler = compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = compiler.as_sql()
        if any(map(_may_be_the_time, self._params)):
            raise TypeError("A prepared query is built once, so a time in it must be a slot.")
        columns = [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._model = queryset.model if query.default_cols else None
        self._fields = [column.target.attname for column in columns] if self._model else []

    def run(self, values: tuple[Any, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        params = []
        for param in self._params:
            value = values[param.index] if isinstance(param, Slot) else param
            if isinstance(value, datetime):
                value = connection.ops.adapt_datetimefield_value(value)
            params += value if isinstance(value, list) else [value]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, params)
            rows: list[Any] = cursor.fetchall()
        if self._converters:
            rows = [tuple(row) for row in self._compiler.apply_converters(rows, self._converters)]
        if self._model:
            return [self._model.from_db(DEFAULT_DB_ALIAS, self._fields, row) for row in rows]
        return rows


def _may_be_the_time(param: object) -> bool:
    if isinstance(param, str):  # SQLite is given dates and times as text.
        return re.match(r"\d{4}-\d\d-\d\d", param) is not None
    return isinstance(param, date) or (isinstance(param, int | float) and param > 10**9)
