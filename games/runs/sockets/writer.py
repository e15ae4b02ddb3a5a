"""Group commit: a process stores all of its waiting events together."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias

from django.db import InterfaceError, OperationalError, connection

from games.engine.events import count_moves
from games.engine.live import Write
from games.infra import metrics
from games.runs.actions.appending import append_events
from games.runs.actions.storing import store_endings

Save: TypeAlias = Callable[[list[Write]], set[str]]
AtOnce: TypeAlias = Callable[["asyncio.Future[bool]"], bool]
Waiting: TypeAlias = tuple[Write, "asyncio.Future[bool]", AtOnce | None]


# A commit costs as much as 20 moves. So under load, wait between commits and let each carry more.
_PAUSE_A_WRITE, _LONGEST_PAUSE = 0.002, 0.02
# An ending's commit costs as much as three more endings in it would.
_ENDINGS_PAUSE = 0.1
_WORTH_SPLITTING = 100


class Lane:
    """While one batch commits, the next gathers, so the batches grow with the load."""

    def __init__(self, save: Save, most: int, thread: ThreadPoolExecutor) -> None:
        self._save = save
        self._most = most
        self._thread = thread
        self._waiting: list[Waiting] = []
        self._draining: asyncio.Task[None] | None = None
        self._has_enough: asyncio.Event | None = None
        self.last_size = 0

    def commit(
        self, write: Write, stored: "asyncio.Future[bool]", at_once: AtOnce | None = None
    ) -> None:
        self._waiting.append((write, stored, at_once))
        if self._has_enough and self._is_worth_committing():
            self._has_enough.set()
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))

    async def _drain(self) -> None:
        while self._waiting:
            began, batch = time.monotonic(), self._take_batch()
            is_split = bool(self._waiting)
            await self._commit(batch)
            self.last_size = len(batch)
            spare = began + self.seconds_between_commits() - time.monotonic()
            if spare > 0 and not (is_split or self._is_worth_committing()):
                self._has_enough = asyncio.Event()
                with suppress(TimeoutError):
                    async with asyncio.timeout(spare):
                        await self._has_enough.wait()
                self._has_enough = None
        self.last_size = 0

    def seconds_between_commits(self) -> float:
        return min(_PAUSE_A_WRITE * (self.last_size - 1), _LONGEST_PAUSE)

    def _is_worth_committing(self) -> bool:
        return len(self._waiting) >= min(self._most, _WORTH_SPLITTING)

    async def _commit(self, batch: list[Waiting]) -> None:
        job = self._thread.submit(_saving, self._save, [each[0] for each in batch])
        try:
            run_ids = await asyncio.wrap_future(job)
        except Exception as error:
            for _, stored, _ in batch:
                if not stored.cancelled():
                    stored.set_exception(error)
        else:
            for write, stored, at_once in batch:
                if not stored.cancelled():
                    _tell(stored, write.run_id in run_ids, at_once)

    def _take_batch(self) -> list[Waiting]:
        batch: dict[str, Waiting] = {}
        waiting, self._waiting = self._waiting, []
        # A queue is split, so that the loop can answer one part while the other commits.
        # A backlog is not, as it has waited too long already.
        is_backlog = len(waiting) > 2 * _WORTH_SPLITTING
        size = self._most if is_backlog else min(self._most, _WORTH_SPLITTING)
        for each in waiting:
            # An old and a new socket may both write to a run, and each needs its own answer.
            if each[0].run_id in batch or len(batch) == size:
                self._waiting.append(each)
            else:
                batch[each[0].run_id] = each
        return list(batch.values())


class EndingsLane(Lane):
    def __init__(self, moves: Lane, thread: ThreadPoolExecutor) -> None:
        super().__init__(store_endings, most=50, thread=thread)
        self._moves = moves

    def seconds_between_commits(self) -> float:
        """Endings wait for each other only while the process is busy with moves."""
        is_busy = self._moves.seconds_between_commits() == _LONGEST_PAUSE
        return _ENDINGS_PAUSE if is_busy else 0


class Writer:
    """Keeps two queues, because a write that ends a run is slower and must not delay moves."""

    def __init__(self) -> None:
        # Threads that keep their connections, so a rush of page views cannot starve the moves.
        first = second = ThreadPoolExecutor(1, "fewest-writer")
        if connection.vendor != "sqlite":  # SQLite allows only one writer at a time.
            second = ThreadPoolExecutor(1, "fewest-ender")
        self._moves = Lane(append_events, most=2000, thread=first)
        self._endings = EndingsLane(self._moves, second)

    def commit(
        self, write: Write, stored: "asyncio.Future[bool]", at_once: AtOnce | None = None
    ) -> None:
        """`stored` gets True once the write is durable, False if it was fenced off, or an error.

        A durable write calls `at_once` with it first. If that returns True, it is left pending.
        """
        (self._endings if write.state.ended else self._moves).commit(write, stored, at_once)

    async def close(self) -> None:
        """Finish the pending commits and let go of the connections."""
        await self._moves.close()
        await self._endings.close()


def _tell(stored: "asyncio.Future[bool]", is_durable: bool, at_once: AtOnce | None) -> None:
    try:
        if not (is_durable and at_once and at_once(stored)):
            stored.set_result(is_durable)
    except Exception as error:  # One socket's fault must not keep the others waiting.
        stored.set_exception(error)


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
