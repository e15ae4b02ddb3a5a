"""Group commit: one writer a process stores all waiting events together."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

from django.db import InterfaceError, OperationalError, connection

from games import metrics
from games.actions.events import append_events, store
from games.live import Write

Batch: TypeAlias = dict[str, tuple[Write, "asyncio.Future[bool]"]]

_MAX_BATCH = 500


class Writer:
    """While one batch commits, the next gathers, so the batches grow with the load."""

    def __init__(self) -> None:
        # One thread, which keeps its connection: a rush of page views cannot starve the moves.
        self._thread = ThreadPoolExecutor(1, "fewest-writer")
        self._waiting: list[tuple[Write, asyncio.Future[bool]]] = []
        self._draining: asyncio.Task[None] | None = None

    def commit(self, write: Write) -> "asyncio.Future[bool]":
        """True once the write is durable, False if it was fenced off. Raises if storage is away."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, stored))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return stored

    async def close(self) -> None:
        """Finish the pending commits and let go of the connection."""
        if self._draining:
            await self._draining
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))

    async def _drain(self) -> None:
        while self._waiting:
            batch, endings = self._take_batch()
            if batch:
                await self._run(batch, append_events)
            # An ending also changes leaderboards, so it gets a transaction of its own.
            for run_id, ending in endings.items():
                await self._run({run_id: ending}, _store_ending)

    def _take_batch(self) -> tuple[Batch, Batch]:
        batch: Batch = {}
        endings: Batch = {}
        waiting, self._waiting = self._waiting, []
        for write, stored in waiting:
            group, room = (endings, 1) if write.state.ended else (batch, _MAX_BATCH)
            # An old and a new socket may both write to a run, and each needs its own answer.
            if write.run_id in group or len(group) >= room:
                self._waiting.append((write, stored))
            else:
                group[write.run_id] = (write, stored)
        return batch, endings

    async def _run(self, batch: Batch, save: Callable[[list[Write]], set[str]]) -> None:
        writes = [write for write, _ in batch.values()]
        job = asyncio.wrap_future(self._thread.submit(_saving, save, writes))
        await asyncio.wait([job])
        error = job.exception()
        for run_id, (_, stored) in batch.items():
            if stored.cancelled():
                continue
            if error:
                stored.set_exception(error)
            else:
                stored.set_result(run_id in job.result())


def _store_ending(writes: list[Write]) -> set[str]:
    return {write.run_id for write in writes if store(write)}


def _saving(save: Callable[[list[Write]], set[str]], writes: list[Write]) -> set[str]:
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
