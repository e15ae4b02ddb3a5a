"""Tells sockets, in any process, that something they watch has changed.

A hint names a topic and carries nothing else: it may be late, doubled or lost, and whoever hears
one reads the database. Each process has one subscription on the channel layer and passes hints
on to its own sockets, so a socket costs Redis nothing and can connect while Redis is away.
When hints may have been missed, every listener is called.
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

_GROUP = "hints"
_EVERYTHING = "*"
_ECHO = "echo"
_ECHO_EVERY_SECONDS = 0.5
_PATIENCE_SECONDS = 4
_RETRY_SECONDS = 1
_GATHERING_SECONDS = 0.02
_LINGERING_SECONDS = 0.25
_WAKINGS_A_SECOND = 200


def run_topic(run_id: str) -> str:
    """The run was changed, or its socket fenced off, from outside that socket."""
    return f"run/{run_id}"


def progress_topic(puzzle_set_id: int) -> str:
    """A run in a race on this set revealed or ended a puzzle, or ended."""
    return f"progress/{puzzle_set_id}"


def announce(topic: str, *, unhurried: bool = False) -> None:
    """Send a hint once the current transaction has committed. Never fails the caller."""
    transaction.on_commit(lambda: hub.send(topic, unhurried=unhurried))


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._relay: asyncio.Task[None] | None = None
        self._waking: asyncio.Task[None] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._gathered: set[str] = set()
        self._lingering: set[str] = set()
        self._missed_hints = False
        self._unsent_hints = False
        self._away = False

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
            self._lingering.clear()  # Their timers were on a loop that is gone.
            self._relay = asyncio.create_task(self._relay_forever())

    def send(self, topic: str, *, unhurried: bool = False) -> None:
        """Send a hint, from any thread. In a web process this does not wait.

        An unhurried one lingers, so that it stands for all its like that follow.
        """
        if self._relay is not None and not self._relay.done():
            step = self._linger if unhurried else self._gather
            self._relay.get_loop().call_soon_threadsafe(step, topic)
        elif get_channel_layer() is not None:
            async_to_sync(self._publish)(topic)

    def _linger(self, topic: str) -> None:
        if topic not in self._lingering:
            self._lingering.add(topic)
            asyncio.get_running_loop().call_later(_LINGERING_SECONDS, self._gather, topic)

    def _gather(self, topic: str) -> None:
        self._lingering.discard(topic)
        self._gathered.add(topic)
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_gathered())

    async def _send_gathered(self) -> None:
        """A message costs more than a move does, so a busy process sends its hints together."""
        while self._gathered:
            topics, self._gathered = self._gathered, set()
            await self._publish(*topics)
            await asyncio.sleep(_GATHERING_SECONDS)

    async def _publish(self, *topics: str) -> None:
        layer = get_channel_layer()
        if layer is not None and not self._away:
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await layer.group_send(_GROUP, {"type": "hint", "topics": topics})
                return
            except Exception as error:
                logger.warning("A hint reached this process only: %r", error)
        self._unsent_hints = True
        for topic in topics:
            self._deliver(topic)

    async def _relay_forever(self) -> None:
        layer = get_channel_layer()
        if layer is None:
            await asyncio.Future()  # The only process: the task just names the listeners' loop.
            return
        while True:
            try:
                await self._relay_hints(layer)
            except Exception as error:
                if not self._away:
                    logger.warning("The channel layer is away, so sockets will poll: %r", error)
                self._away = True
            with suppress(Exception):
                await asyncio.wait_for(layer.flush(), _PATIENCE_SECONDS)
            self._wake_everyone()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _relay_hints(self, layer: BaseChannelLayer) -> None:
        """The layer hides a lost subscription, so this keeps sending itself an echo to hear."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(_GROUP, channel)
        echoed = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(layer, channel, echoed))
            while True:
                await asyncio.sleep(_ECHO_EVERY_SECONDS)
                echoed.clear()
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await layer.send(channel, {"type": _ECHO})
                    await echoed.wait()
                await self._make_up_for_outage()

    async def _listen(self, layer: BaseChannelLayer, channel: str, echoed: asyncio.Event) -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == _ECHO:
                echoed.set()
            else:
                for topic in message["topics"]:
                    self._deliver(topic)

    async def _make_up_for_outage(self) -> None:
        if self._away:
            logger.info("The channel layer is back.")
            self._away = False
            self._wake_everyone()
        if self._unsent_hints:
            self._unsent_hints = False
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
        self._missed_hints = True
        if self._waking is None or self._waking.done():
            self._waking = asyncio.create_task(self._wake_in_turn())

    async def _wake_in_turn(self) -> None:
        """Each listener will read the database, so they must not all be woken at once."""
        while self._missed_hints:
            self._missed_hints = False
            for topic in tuple(self._listeners):
                self._deliver(topic)
                await asyncio.sleep(1 / _WAKINGS_A_SECOND)


hub = Hub()
