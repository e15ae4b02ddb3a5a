"""Queries that the ORM builds once, for the reads that a whole crowd makes at the same moment.

Building a query costs the ORM several times what running it does. So a hot one is written as a
function of its slots, and only its values change from one call to the next:

    @Prepared
    def runs_of(player_ids: Slot, game: Slot) -> QuerySet[Run]:
        return Run.objects.filter(player__in=player_ids, game=game)

    runs_of([1, 2], "tower")

The function runs once, so whatever varies, the present time included, must be a slot. A query that
holds a date, a time or a large number of its own is refused for that reason. Keyword arguments
are passed on as they are, for what a slot cannot say, such as a limit. Each choice is built once.
"""

import re
from collections.abc import Callable, Hashable
from datetime import date, datetime
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Expression, Model, QuerySet
from django.db.models.query import get_related_populators

from games.infra.planned import fetch_planned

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

    def __call__(self, *values: object, **shape: Hashable) -> list[Row]:
        if None in values or [] in values:
            # The ORM writes different SQL for these: IS NULL, or no condition at all.
            return list(self.build(*values, **shape))
        lengths = [len(value) if isinstance(value, list) else None for value in values]
        return self._compiled(*lengths, **shape).run(values)

    def first(self, *values: object, **shape: Hashable) -> Row | None:
        return next(iter(self(*values, **shape)), None)

    def _compile(self, *lengths: int | None, **shape: Hashable) -> "_Compiled":
        return _Compiled(self.build(*(Slot(*slot) for slot in enumerate(lengths)), **shape))


class _Compiled:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        query = queryset.query
        if query.default_cols and query.annotation_select:
            raise TypeError("A prepared query reads models' fields, or a values_list.")
        self._compiler = compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = compiler.as_sql()
        if any(map(_may_be_the_time, self._params)):
            raise TypeError("A prepared query is built once, so a time in it must be a slot.")
        self._is_sqlite = compiler.connection.vendor == "sqlite"
        columns = [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._model = queryset.model if query.default_cols else None
        if self._model:
            layout = compiler.klass_info
            self._fields = [columns[index].target.attname for index in layout["select_fields"]]
            self._related = get_related_populators(  # type: ignore[call-arg]
                layout, compiler.select, DEFAULT_DB_ALIAS
            )

    def run(self, values: tuple[Any, ...]) -> list[Any]:
        params = []
        for param in self._params:
            value = values[param.index] if isinstance(param, Slot) else param
            if self._is_sqlite and isinstance(value, datetime):
                value = self._compiler.connection.ops.adapt_datetimefield_value(value)
            params += value if isinstance(value, list) else [value]
        rows = fetch_planned(self._sql, params)
        if self._converters:
            rows = [tuple(row) for row in self._compiler.apply_converters(rows, self._converters)]
        return [self._instance(self._model, row) for row in rows] if self._model else rows

    def _instance(self, model: type[Model], row: tuple[Any, ...]) -> Model:
        instance = model.from_db(DEFAULT_DB_ALIAS, self._fields, row[: len(self._fields)])
        for related in self._related:
            related.populate(row, instance)
        return instance


def _may_be_the_time(param: object) -> bool:
    if isinstance(param, str):  # SQLite is given dates and times as text.
        return re.match(r"\d{4}-\d\d-\d\d", param) is not None
    return isinstance(param, date) or (isinstance(param, int | float) and param > 10**9)
