"""What the API's views share."""

from typing import Any

from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from rest_framework import serializers
from rest_framework.views import APIView

from games.engine.rules import GAMES


class Shape(serializers.Serializer[Any]):
    """The shape of a request or an answer, as it is checked and as the schema shows it."""

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        shape = cls(data=data)
        shape.is_valid(raise_exception=True)
        return dict(shape.validated_data)


class Error(Shape):
    code = serializers.CharField()
    message = serializers.CharField()


class Text(serializers.CharField):
    """A string, where the stock field would also take a number for one."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class GameField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(list(GAMES), **kwargs)


def answers(successes: dict[int, Any], *refusals: int) -> dict[int, Any]:
    """A route's answers for the schema. Any route can meet bad credentials or no database."""
    return {**successes, **dict.fromkeys(sorted({*refusals, 401, 403, 503}), Error)}


@method_decorator(never_cache, name="dispatch")
class PrivateView(APIView):
    """No cache may keep its answers, not even a 404, which may be a row a moment later."""
