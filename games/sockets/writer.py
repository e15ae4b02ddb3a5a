"""Group commit: a process stores all of its waiting events together."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

from django.db import InterfaceError, OperationalError, connection

from games import metrics
from games.actions.appending import append_events
from games.actions.events import store_endings
from games.live import Write

Save: TypeAlias = Callable[[list[Write]], set[str]]
Waiting: TypeAlias = tuple[Write, "asyncio.Future[bool]"]


class Lane:
    """While one batch commits, the next gathers, so the batches grow with the load."""

    def __init__(self, save: Save, most: int) -> None:
        self._save = save
        self._most = most
        # One thread, which keeps its connection: a rush of page views cannot starve the moves.
        self._thread = ThreadPoolExecutor(1, "fewest-writer")
        self._waiting: list[Waiting] = []
        self._draining: asyncio.Task[None] | None = None

    def commit(self, write: Write) -> "asyncio.Future[bool]":
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, stored))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return stored

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))

    async def _drain(self) -> None:
        while self._waiting:
            batch = self._take_batch()
            writes = [write for write, _ in batch]
            job = asyncio.wrap_future(self._thread.submit(_saving, self._save, writes))
            await asyncio.wait([job])
            for write, stored in batch:
                if stored.cancelled():
                    continue
                if error := job.exception():
                    stored.set_exception(error)
                else:
                    stored.set_result(write.run_id in job.result())

    def _take_batch(self) -> list[Waiting]:
        batch: dict[str, Waiting] = {}
        waiting, self._waiting = self._waiting, []
        for write, stored in waiting:
            # An old and a new socket may both write to a run, and each needs its own answer.
            if write.run_id in batch or len(batch) == self._most:
                self._waiting.append((write, stored))
            else:
                batch[write.run_id] = (write, stored)
        return list(batch.values())


class Writer:
    """An ending also changes leaderboards, which is slower, so moves do not queue behind it."""

    def __init__(self) -> None:
        self._moves = Lane(append_events, most=500)
        self._endings = Lane(store_endings, most=50)

    def commit(self, write: Write) -> "asyncio.Future[bool]":
        """True once the write is durable, False if it was fenced off. Raises if storage is away."""
        return (self._endings if write.state.ended else self._moves).commit(write)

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
    metrics.count_moves(write for write in writes if write.run_id in stored)
    return stored


writer = Writer()
