"""The top of each leaderboard as ready bytes, because nearly every reader asks for just that."""

import hashlib
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Self
from weakref import WeakValueDictionary

import orjson
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

from games.infra.threads import waiting_for
from games.web.caching import repeat_while

# A page may be 2 s old in all: under a second here, and a second in a CDN or a browser.
KEPT_SECONDS = 0.8
CACHE_CONTROL = "public, max-age=1"

_MOST_PAGES = 256


class PublicJson(NamedTuple):
    body: bytes
    etag: str

    @classmethod
    def of(cls, data: Any) -> Self:
        body = orjson.dumps(data)
        return cls(body, f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"')

    def response(self, request: HttpRequest) -> HttpResponse:
        headers = {"ETag": self.etag, "Cache-Control": CACHE_CONTROL}
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponseNotModified(headers=headers)
        return HttpResponse(self.body, content_type="application/json", headers=headers)


class TopPages:
    """Kept in each process: a shared cache would cost a round trip to save one query a second."""

    def __init__(self) -> None:
        self._pages: dict[Hashable, tuple[float, PublicJson]] = {}
        self._building: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

    def get(self, key: Hashable, build: Callable[[], PublicJson]) -> PublicJson:
        if page := self._fresh(key):
            return page
        # A crowd waits for one build of its page. A slow one, as of a day that is being closed,
        # must not keep the crowd's threads from other requests.
        with waiting_for(self._building.setdefault(key, threading.Lock())):
            return self._fresh(key) or self._keep(key, build)

    def response(
        self, request: HttpRequest, key: Hashable, build: Callable[[], PublicJson]
    ) -> HttpResponse:
        page = self.get(key, build)
        return repeat_while(page.response(request), lambda: self._fresh(key) is page)

    def clear(self) -> None:
        self._pages.clear()

    def _fresh(self, key: Hashable) -> PublicJson | None:
        read_at, page = self._pages.get(key, (0, None))
        return page if 0 <= time.time() - read_at < KEPT_SECONDS else None

    def _keep(self, key: Hashable, build: Callable[[], PublicJson]) -> PublicJson:
        read_at = time.time()
        page = build()
        if len(self._pages) >= _MOST_PAGES:
            self.clear()
        self._pages[key] = (read_at, page)
        return page


top_pages = TopPages()
