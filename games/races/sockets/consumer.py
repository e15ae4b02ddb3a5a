"""A room's socket, for anyone who has the code. It also shows that a seated player is there."""

import asyncio
from contextlib import suppress
from typing import Any

from django.db import InterfaceError, OperationalError

from games.accounts.actions.signing_out import player_topic
from games.accounts.models import Player
from games.accounts.sockets import CallerSocket, identify
from games.errors import NotFoundError
from games.races.actions.presence import mark_socket_closed, mark_socket_opened
from games.races.models import Room
from games.races.presenting import clock_json, own_json
from games.races.queries.aliases import known_to
from games.races.sockets.feeds import Feed, feeds
from games.web.sockets.base import Close
from games.web.sockets.threads import in_thread

# While Redis is away every socket is notified again and again, so the checks are spaced out.
_SECONDS_BETWEEN_CHECKS = 10


class RoomSocket(CallerSocket):
    def __init__(self) -> None:
        super().__init__()
        self.player_id: int | None = None
        self._player: Player | None = None
        self._known: frozenset[int] = frozenset()
        self._room: Room | None = None
        self._sent: dict[str, Any] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._checking: asyncio.Task[None] | None = None
        self._in_doubt = False

    async def connect(self) -> None:
        try:
            room = await in_thread(self._arrive)
        except NotFoundError:
            await self.close()
        except (InterfaceError, OperationalError):
            await self.turn_away(Close.STORAGE_AWAY)
        else:
            await self.accept()
            self._room = room
            feeds.add(room, self)
            if self.player_id is not None:
                self.watch(player_topic(self.player_id), self._doubt_caller)

    def _arrive(self) -> Room:
        room = Room.objects.by_code(self.scope["url_route"]["kwargs"]["code"])
        if caller := identify(self.scope):
            self._player, self.player_id = caller.player, caller.player.pk
            self._known = known_to(self.player_id)
            mark_socket_opened(room, caller.player)
        return room

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Any frame is answered with the room, so that a client can test its connection."""
        self._sent = None

    async def disconnect(self, code: int) -> None:
        for task in filter(None, (self._sending, self._checking)):
            task.cancel()
        if self._room is None:
            return
        if feeds.remove(self._room, self) and self._player:
            with suppress(InterfaceError, OperationalError):  # The lease then lapses by itself.
                await in_thread(mark_socket_closed, self._room, self._player)

    def offer(self, feed: Feed) -> None:
        if self._sending is None and self._sent is not feed.shared:
            self._sending = asyncio.create_task(self._send_latest(feed))

    async def _send_latest(self, feed: Feed) -> None:
        """Nothing queues: a slow client holds up only this task, and then skips to the present."""
        try:
            while self._sent is not feed.shared:
                self._sent = feed.shared
                state, shared = feed.view_for(self._known)
                room = {**shared, **clock_json(state), **own_json(state, self.player_id)}
                await self.send_json({"type": "room", "room": room})
        finally:
            self._sending = None

    def _doubt_caller(self) -> None:
        self._in_doubt = True
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check_caller())

    async def _check_caller(self) -> None:
        """Close the socket of one who has signed out, so that it no longer keeps their seat."""
        while self._in_doubt:
            self._in_doubt = False
            with suppress(InterfaceError, OperationalError):
                if await in_thread(identify, self.scope) is None:
                    await self.close(Close.SIGNED_OUT)
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
