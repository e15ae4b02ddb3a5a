"""Pages of a list that is too long to count."""

from functools import cached_property
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet

PAGES_AHEAD = 10


class NearsightedPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only a few pages past the one that is shown. Going there brings more into sight."""

    def __init__(self, rows: QuerySet[Any], per_page: int, shown: str) -> None:
        super().__init__(rows, per_page)
        self._rows = rows
        number = int(shown) if shown.isdecimal() and len(shown) < 10 else 1
        self._in_sight = (number + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        return min(self._counted, self._in_sight)

    @property
    def has_more(self) -> bool:
        return self._counted > self._in_sight

    @cached_property
    def _counted(self) -> int:
        return self._rows.values("pk")[: self._in_sight + 1].count()
