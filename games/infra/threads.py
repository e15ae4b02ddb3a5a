"""A fixed few threads for requests, which one slow request cannot use up."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeAlias, TypeVar

from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")
_Call: TypeAlias = tuple[Future[Any], Callable[[], Any]]

MOST_WAITING_THREADS = 200
"""For each pool. Past this, a request that waits keeps its place, and others queue behind it."""
_SHORT_WAIT_SECONDS = 0.03

_current = threading.local()


class RequestThreads(Executor):
    """Runs calls in order, `size` at a time. A call stops counting once it calls `leave_pool`."""

    def __init__(self, size: int, name: str) -> None:
        self._name = name
        self._lock = threading.Lock()
        self._calls: deque[_Call] = deque()
        self._idle: list[SimpleQueue[_Call]] = []
        self._unstarted = threading.Semaphore(size)
        self._spares = threading.Semaphore(MOST_WAITING_THREADS)

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        call = (future, partial(function, *args, **kwargs))
        with self._lock:
            if self._idle:
                # The thread that worked last has its memory in the CPU's cache, and is quickest.
                self._idle.pop().put(call)
                return future
            self._calls.append(call)
        if self._unstarted.acquire(blocking=False):
            self._start_thread()
        return future

    def replace_current_thread(self) -> None:
        if self._spares.acquire(blocking=False):
            _current.pool = None
            self._start_thread()

    def _start_thread(self) -> None:
        threading.Thread(target=self._work, name=self._name, daemon=True).start()

    def _work(self) -> None:
        _current.pool = self
        inbox: SimpleQueue[_Call] = SimpleQueue()
        while _current.pool:
            with self._lock:
                if self._calls:
                    inbox.put(self._calls.popleft())
                else:
                    self._idle.append(inbox)
            _complete(*inbox.get())
        self._spares.release()
        connection.close()


def _complete(future: Future[T], call: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)


def leave_pool() -> None:
    """Call before a long wait, so that other requests do not wait too.

    A new thread takes this one's place in its pool, and this one ends with its request. Outside a
    transaction, its database connection is given back as well.
    """
    if pool := getattr(_current, "pool", None):
        pool.replace_current_thread()
    if hasattr(_current, "pool") and not connection.in_atomic_block:
        connection.close()


@contextmanager
def waiting_for(lock: threading.Lock) -> Iterator[None]:
    """Hold a lock that others may keep for long, leaving the pool unless it is soon free."""
    if not lock.acquire(timeout=_SHORT_WAIT_SECONDS):
        leave_pool()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
