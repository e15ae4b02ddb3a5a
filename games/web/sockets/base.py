import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from contextvars import copy_context
from enum import IntEnum
from functools import partial
from typing import Any

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from games.infra import notifications
from games.web.caching import NOT_STORED
from games.web.language import language_of_scope
from games.web.limits import network_of
from games.web.sockets.allowance import Allowance
from games.web.sockets.shortcut import SHORTCUT, Shortcut

MAX_FRAME_BYTES = 4096
SOCKETS_AN_ADDRESS = 5000
SOCKETS_A_PLAYER = 20

open_sockets: Counter[Hashable] = Counter()
"""This process's sockets, by address and by player id."""


class Close(IntEnum):
    FRAME_TOO_LARGE = 1009
    SERVER_ERROR = 1011
    STORAGE_AWAY = 1013
    SIGNED_OUT = 4401
    TAKEN_OVER = 4409
    TOO_MANY = 4429


def has_room(owner: Hashable, most: int) -> bool:
    return not settings.FEWEST_RATE_LIMITS or open_sockets[owner] < most


class Socket(AsyncWebsocketConsumer):
    """A Channels consumer with the site's limits. It hears notifications, and joins no group."""

    def __init__(self) -> None:
        super().__init__()
        self.closed = False
        self._accepted = False
        self._allowance = Allowance() if settings.FEWEST_RATE_LIMITS else None
        self._shortcut: Shortcut | None = None
        self._owners: list[Hashable] = []
        self._watching: list[tuple[str, notifications.Listener]] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop makes a task and a thread hop for each message, which costs more than
        # checking and storing the move does.
        self.scope, self.base_send = scope, send
        self._shortcut = scope.get("extensions", {}).get(SHORTCUT)
        await receive()
        address = network_of((scope.get("client") or [""])[0])
        if not has_room(address, most=SOCKETS_AN_ADDRESS):
            await self.turn_away(Close.TOO_MANY)
            return
        self.count_as(address)
        try:
            # In its own task, a frame resumes only this coroutine and not the routers' too.
            await asyncio.create_task(self._live(receive))
        finally:
            self._uncount()

    async def _live(self, receive: Any) -> None:
        message: dict[str, Any] = {}
        translation.activate(language_of_scope(self.scope))  # For this task, and those it starts.
        try:
            await self.connect()
            if shortcut := self._shortcut:
                in_this_language: Callable[..., bool] = copy_context().run
                shortcut.listener = partial(in_this_language, self.receive_at_once)
            while (message := await receive())["type"] == "websocket.receive":
                text, data = message.get("text"), message.get("bytes")
                if refusal := self._refusal(data or (text or "").encode()):
                    await self.close(refusal)
                elif not self.closed:
                    await self.receive(text, data)
        finally:
            self.closed = True
            # Listeners are let go of, as they would keep this socket in a cycle.
            if self._shortcut:
                self._shortcut.listener = None
            while self._watching:
                notifications.hub.unsubscribe(*self._watching.pop())
            await self.disconnect(message.get("code", 1006))

    def receive_at_once(self, text: str) -> bool:
        """Deal with a short text without waiting, or return False to get it in `receive`."""
        return False

    def send_at_once(self, frame: dict[str, Any]) -> bool:
        """False if it is not sent, because that would mean waiting."""
        shortcut = self._shortcut
        return bool(shortcut and not self.closed and shortcut.send_at_once(orjson.dumps(frame)))

    def count_as(self, owner: Hashable) -> None:
        """Count this socket as one of the owner's for as long as it lives."""
        open_sockets[owner] += 1
        self._owners.append(owner)

    def _uncount(self) -> None:
        for owner in self._owners:
            open_sockets[owner] -= 1
            if not open_sockets[owner]:
                del open_sockets[owner]

    def watch(self, topic: str, listener: notifications.Listener) -> None:
        """Call the listener for the topic's notifications, for as long as the socket lives."""
        notifications.hub.subscribe(topic, listener)
        self._watching.append((topic, listener))

    async def send_json(self, frame: dict[str, Any]) -> None:
        if not (self.closed or self.send_at_once(frame)):
            await self._send({"type": "websocket.send", "text": orjson.dumps(frame).decode()})

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        self._accepted = True
        await super().accept(*args, **kwargs)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        """Close once. Before `accept`, this fails the handshake with 403."""
        if self.closed:
            return
        self.closed = True
        if self._accepted:
            await self._send({"type": "websocket.close", "code": int(code or 1000)})
        else:
            # The server's own 403 has no headers, so a cache could give it to the run's player.
            refusal = {"status": 403, "headers": [(b"cache-control", NOT_STORED.encode())]}
            await self._send({"type": "websocket.http.response.start", **refusal})
            await self._send({"type": "websocket.http.response.body", "body": b""})

    async def turn_away(self, code: Close) -> None:
        """Refuse with a reason, which a failed handshake cannot carry."""
        await self.accept()
        await self.close(code)

    async def _send(self, message: Any) -> None:
        try:
            await self.base_send(message)
        except (OSError, RuntimeError):
            self.closed = True  # The client left first.

    def _refusal(self, frame: bytes) -> Close | None:
        if len(frame) > MAX_FRAME_BYTES:
            return Close.FRAME_TOO_LARGE
        if self._allowance and not self._allowance.spend():
            return Close.TOO_MANY
        return None


class NoSuchSocket(Socket):
    async def connect(self) -> None:
        await self.close()
