"""Tells sockets, in any process, that something they watch has changed.

A hint names a topic and carries nothing else: it may be late, doubled or lost, and whoever hears
one reads the database. Each process has one subscription on the channel layer and passes hints
on to its own sockets, so a socket costs Redis nothing and can connect while Redis is away.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeAlias

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

Listener: TypeAlias = Callable[[], None]

_GROUP = "hints"
_SEND_TIMEOUT_SECONDS = 2
_RETRY_SECONDS = 1


def run_topic(run_id: str) -> str:
    """The run was changed, or its socket fenced off, from outside that socket."""
    return f"run/{run_id}"


def progress_topic(puzzle_set_id: int) -> str:
    """A run in a race on this set revealed or ended a puzzle, or ended."""
    return f"progress/{puzzle_set_id}"


def announce(topic: str) -> None:
    """Send a hint once the current transaction has committed. Never fails the caller."""
    transaction.on_commit(lambda: hub.send(topic))


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._relay: asyncio.Task[None] | None = None

    def subscribe(self, topic: str, listener: Listener) -> None:
        """Call the listener, on the running loop, for each hint on the topic."""
        self.start()
        self._listeners.setdefault(topic, set()).add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def start(self) -> None:
        if self._relay is None or self._relay.done():
            self._relay = asyncio.create_task(self._relay_forever())

    def send(self, topic: str) -> None:
        """Send a hint now, from any thread. In a web process this does not wait."""
        if self._relay is None or self._relay.done():
            async_to_sync(self._publish)(topic)
        else:
            asyncio.run_coroutine_threadsafe(self._publish(topic), self._relay.get_loop())

    async def _publish(self, topic: str) -> None:
        try:
            async with asyncio.timeout(_SEND_TIMEOUT_SECONDS):
                await _layer().group_send(_GROUP, {"type": "hint", "topic": topic})
        except Exception as error:
            logger.warning("A hint reached this process only: %r", error)
            self._deliver(topic)

    async def _relay_forever(self) -> None:
        while True:
            try:
                await self._relay_hints()
            except Exception as error:
                logger.warning("The channel layer is away: %r", error)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _relay_hints(self) -> None:
        layer = _layer()
        channel = await layer.new_channel()
        await layer.group_add(_GROUP, channel)
        while True:
            self._deliver((await layer.receive(channel))["topic"])

    def _deliver(self, topic: str) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            listener()


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer


hub = Hub()
