"""Tells sockets, in any process, that something they watch has changed.

A notification names a topic and carries nothing else. It may be late, doubled or lost, and whoever
hears one reads the database. Each process has one subscription on the channel layer and passes
notifications on to its own sockets, so a socket costs Redis nothing and can connect while Redis is
away. When notifications may have been missed, every listener is called.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

Listener: TypeAlias = Callable[[], None]

# Processes of different releases share this group during an upgrade, so its name stays.
_GROUP = "hints"
_EVERYTHING = "*"
_ECHO = "echo"
_ECHO_EVERY_SECONDS = 0.5
_TIMEOUT_SECONDS = 4
_RETRY_SECONDS = 1
_GATHERING_SECONDS = 0.02
_DEBOUNCE_SECONDS = 0.25
_WAKINGS_A_SECOND = 200


def notify(*topics: str, debounce: bool = False) -> None:
    """Publish the topics once the current transaction has committed. Never fails the caller."""
    transaction.on_commit(lambda: hub.publish(*topics, debounce=debounce))


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._relay: asyncio.Task[None] | None = None
        self._waking: asyncio.Task[None] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._gathered: set[str] = set()
        self._debouncing: set[str] = set()
        self._missed_notifications = False
        self._unsent_notifications = False
        self._away = False

    def subscribe(self, topic: str, listener: Listener) -> None:
        """Call the listener, on the running loop, for each notification on the topic."""
        self.start()
        self._listeners.setdefault(topic, set()).add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def start(self) -> None:
        if self._relay is None or self._relay.done():
            self._debouncing.clear()  # Their timers were on a loop that is gone.
            self._relay = asyncio.create_task(self._relay_forever())

    def publish(self, *topics: str, debounce: bool = False) -> None:
        """Send a notification on each topic, from any thread. A web process does not wait for it.

        With `debounce`, wait briefly so that repeats of a topic are sent as one.
        """
        if self._relay is not None and not self._relay.done():
            step = self._debounce if debounce else self._gather
            for topic in topics:
                self._relay.get_loop().call_soon_threadsafe(step, topic)
        elif topics and get_channel_layer() is not None:
            async_to_sync(self._publish)(*topics)

    def _debounce(self, topic: str) -> None:
        if topic not in self._debouncing:
            self._debouncing.add(topic)
            asyncio.get_running_loop().call_later(_DEBOUNCE_SECONDS, self._gather, topic)

    def _gather(self, topic: str) -> None:
        self._debouncing.discard(topic)
        self._gathered.add(topic)
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_gathered())

    async def _send_gathered(self) -> None:
        """A message costs more CPU than a move, so a busy process sends its topics together."""
        while self._gathered:
            topics, self._gathered = self._gathered, set()
            await self._publish(*topics)
            await asyncio.sleep(_GATHERING_SECONDS)

    async def _publish(self, *topics: str) -> None:
        layer = get_channel_layer()
        if layer is not None and not self._away:
            try:
                async with asyncio.timeout(_TIMEOUT_SECONDS):
                    await layer.group_send(_GROUP, {"type": "hint", "topics": topics})
                return
            except Exception as error:
                logger.warning("A notification reached this process only: %r", error)
        self._unsent_notifications = True
        for topic in topics:
            self._deliver(topic)

    async def _relay_forever(self) -> None:
        layer = get_channel_layer()
        if layer is None:
            await asyncio.Future()  # With one process, this task only records the listeners' loop.
            return
        while True:
            try:
                await self._relay_notifications(layer)
            except Exception as error:
                if not self._away:
                    logger.warning("The channel layer is away, so sockets will poll: %r", error)
                self._away = True
            with suppress(Exception):
                await asyncio.wait_for(layer.flush(), _TIMEOUT_SECONDS)
            self._wake_everyone()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _relay_notifications(self, layer: BaseChannelLayer) -> None:
        """The layer does not report a lost subscription, so this tests it by messaging itself."""
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(_GROUP, channel)
        echoed = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(layer, channel, echoed))
            while True:
                await asyncio.sleep(_ECHO_EVERY_SECONDS)
                echoed.clear()
                async with asyncio.timeout(_TIMEOUT_SECONDS):
                    await layer.send(channel, {"type": _ECHO})
                    await echoed.wait()
                await self._recover_from_outage()

    async def _listen(self, layer: BaseChannelLayer, channel: str, echoed: asyncio.Event) -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == _ECHO:
                echoed.set()
            else:
                for topic in message["topics"]:
                    self._deliver(topic)

    async def _recover_from_outage(self) -> None:
        if self._away:
            logger.info("The channel layer is back.")
            self._away = False
            self._wake_everyone()
        if self._unsent_notifications:
            self._unsent_notifications = False
            await self._publish(_EVERYTHING)

    def _deliver(self, topic: str) -> None:
        if topic == _EVERYTHING:
            self._wake_everyone()
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                listener()
            except Exception:
                logger.exception("A listener to %s failed", topic)

    def _wake_everyone(self) -> None:
        self._missed_notifications = True
        if self._waking is None or self._waking.done():
            self._waking = asyncio.create_task(self._wake_one_by_one())

    async def _wake_one_by_one(self) -> None:
        """Each listener will read the database, so they must not all be woken at once."""
        while self._missed_notifications:
            self._missed_notifications = False
            for topic in tuple(self._listeners):
                self._deliver(topic)
                await asyncio.sleep(1 / _WAKINGS_A_SECOND)


hub = Hub()
