"""Repeating a public answer from the event loop, with no thread, middleware or view."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from django.http import HttpResponse, HttpResponseBase

from games.web.caching import repeatable_while

_MOST_ANSWERS = 512
_TELLING_HEADERS = frozenset({b"host", b"origin", b"if-none-match"})
"""An answer is kept for each value of these, and only if it depends on no other."""


class _Answer(NamedTuple):
    is_current: Callable[[], bool]
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class KeptAnswers:
    def __init__(self) -> None:
        self._answers: dict[Hashable, _Answer] = {}

    async def repeat(self, scope: Any, send: Any) -> bool:
        """Send the answer that is kept for this request, and say whether there was one."""
        answer = self._answers.get(_key(scope))
        if answer is None or not answer.is_current():
            return False
        start = {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        await send(start)
        await send({"type": "http.response.body", "body": answer.body})
        return True

    def keep(self, scope: Any, response: HttpResponseBase) -> None:
        """It is kept only if its view asked for that, and every middleware left it public."""
        is_current = repeatable_while(response)
        if not (is_current and isinstance(response, HttpResponse)):
            return
        varies_with = response.get("Vary", "").lower().replace(",", " ").encode().split()
        if "public" in response["Cache-Control"] and _TELLING_HEADERS.issuperset(varies_with):
            if len(self._answers) >= _MOST_ANSWERS:
                self._answers.clear()
            headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
            answer = _Answer(is_current, response.status_code, headers, response.content)
            self._answers[_key(scope)] = answer


def _key(scope: Any) -> Hashable:
    telling = [header for header in scope["headers"] if header[0] in _TELLING_HEADERS]
    return (scope["method"], scope.get("scheme"), scope["path"], scope["query_string"], *telling)
