"""Group commit: a process stores all of its waiting events together."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

from django.db import InterfaceError, OperationalError, connection

from games.engine.events import count_moves
from games.engine.live import Write
from games.infra import metrics
from games.runs.actions.appending import append_events
from games.runs.actions.storing import store_endings

Save: TypeAlias = Callable[[list[Write]], set[str]]
Waiting: TypeAlias = tuple[Write, "asyncio.Future[bool]"]


# Under load, wait 10 ms between commits so that each carries more moves.
_SECONDS_BETWEEN_COMMITS = 0.01
_WORTH_COMMITTING_AT_ONCE = 50
_WORTH_SPLITTING = 100


class Lane:
    """While one batch commits, the next gathers, so the batches grow with the load."""

    def __init__(self, save: Save, most: int, thread: ThreadPoolExecutor) -> None:
        self._save = save
        self._most = most
        self._thread = thread
        self._waiting: list[Waiting] = []
        self._draining: asyncio.Task[None] | None = None

    def commit(self, write: Write, stored: "asyncio.Future[bool]") -> None:
        self._waiting.append((write, stored))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))

    async def _drain(self) -> None:
        while self._waiting:
            began, batch = time.monotonic(), self._take_batch()
            await self._commit(batch)
            spare = began + _SECONDS_BETWEEN_COMMITS - time.monotonic()
            if 1 < len(batch) < _WORTH_COMMITTING_AT_ONCE and spare > 0:
                await asyncio.sleep(spare)

    async def _commit(self, batch: list[Waiting]) -> None:
        job = self._thread.submit(_saving, self._save, [write for write, _ in batch])
        try:
            run_ids = await asyncio.wrap_future(job)
        except Exception as error:
            for _, stored in batch:
                if not stored.cancelled():
                    stored.set_exception(error)
        else:
            for write, stored in batch:
                if not stored.cancelled():
                    stored.set_result(write.run_id in run_ids)

    def _take_batch(self) -> list[Waiting]:
        batch: dict[str, Waiting] = {}
        waiting, self._waiting = self._waiting, []
        # A long queue is split, so that the loop can answer one half while the other commits.
        size = min(self._most, max(_WORTH_SPLITTING, len(waiting) // 2))
        for write, stored in waiting:
            # An old and a new socket may both write to a run, and each needs its own answer.
            if write.run_id in batch or len(batch) == size:
                self._waiting.append((write, stored))
            else:
                batch[write.run_id] = (write, stored)
        return list(batch.values())


class Writer:
    """Keeps two queues, because a write that ends a run is slower and must not delay moves."""

    def __init__(self) -> None:
        # Threads that keep their connections, so a rush of page views cannot starve the moves.
        first = second = ThreadPoolExecutor(1, "fewest-writer")
        if connection.vendor != "sqlite":  # SQLite allows only one writer at a time.
            second = ThreadPoolExecutor(1, "fewest-ender")
        self._moves = Lane(append_events, most=500, thread=first)
        self._endings = Lane(store_endings, most=50, thread=second)

    def commit(self, write: Write, stored: "asyncio.Future[bool]") -> None:
        """`stored` gets True once the write is durable, False if it was fenced off, or an error."""
        (self._endings if write.state.ended else self._moves).commit(write, stored)

    async def close(self) -> None:
        """Finish the pending commits and let go of the connections."""
        await self._moves.close()
        await self._endings.close()


def _saving(save: Save, writes: list[Write]) -> set[str]:
    was_connected = connection.connection is not None
    try:
        with metrics.COMMIT_SECONDS.time():
            stored = save(writes)
    except Exception as error:
        connection.close()  # The next attempt starts on a new one.
        # The kept connection may have died while idle. A write is conditional, so safe to repeat.
        if was_connected and isinstance(error, InterfaceError | OperationalError):
            return _saving(save, writes)
        raise
    metrics.MOVES.inc(count_moves("".join([each.log for each in writes if each.run_id in stored])))
    return stored


writer = Writer()
