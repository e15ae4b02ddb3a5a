"""Asking a database that may be frozen, on behalf of any number of callers."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from django.db import close_old_connections

from games.infra.threads import RequestThreads

T = TypeVar("T")

PATIENCE_SECONDS = 1.5
_SECONDS_BETWEEN_CALLS = 0.2


class SharedCall(Generic[T]):
    """Calls a function on a thread of its own, once for all who are waiting when the call begins.

    So no result is older than its question, and a crowd costs a few calls a second and one thread.
    """

    def __init__(self, function: Callable[[], T], if_late: T) -> None:
        self._function = function
        self._if_late = if_late
        self._thread = RequestThreads(1, "fewest-probe")
        self._call: Future[T] | None = None
        self._result: asyncio.Future[T]

    async def result(self) -> T:
        if self._call is None or self._call.running() or self._call.done():
            self._call = self._thread.submit(self._run)
            self._result = asyncio.wrap_future(self._call)
            self._thread.submit(time.sleep, _SECONDS_BETWEEN_CALLS)
        done, _ = await asyncio.wait([self._result], timeout=PATIENCE_SECONDS)
        return done.pop().result() if done else self._if_late

    def _run(self) -> T:
        try:
            return self._function()
        finally:
            close_old_connections()
