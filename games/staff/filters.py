from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.engine.rules import GAMES


class QueueFilter(admin.SimpleListFilter):
    """A filter with no "All": until another is chosen, it shows its first queue."""

    queues: dict[str, tuple[str, dict[str, Any]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.queues.items()]

    def value(self) -> str:
        chosen = super().value()
        return chosen if chosen and chosen in self.queues else next(iter(self.queues))

    def choices(self, changelist: Any) -> Iterator[Any]:
        return islice(super().choices(changelist), 1, None)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**self.queues[self.value()][1])


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, rules.title) for name, rules in GAMES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(game=self.value()) if self.value() else queryset
