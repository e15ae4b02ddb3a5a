"""The top of a leaderboard, pushed as it changes."""

import asyncio
from contextlib import suppress
from typing import Any, ClassVar

import orjson
from django.db import Error as DatabaseError
from django.urls import path

from games import hints
from games.actions.standings import standings_topic
from games.errors import RefusedError
from games.paging import cursor
from games.queries.leaderboards import open_leaderboard
from games.sockets.base import Socket
from games.sockets.frames import Close
from games.sockets.handshake import in_thread

GAP_SECONDS = 1
"""The least time between two frames, however many scores arrive."""
UNPROMPTED_SECONDS = 10
"""Hints can be lost, and a rename or a run falling due sends none, so a feed also looks unasked."""


def _read_top(game: str, board: str) -> bytes:
    leaderboard = open_leaderboard(game, board)
    page = leaderboard.page_after()
    return orjson.dumps(
        {
            "type": "leaderboard",
            "board": leaderboard.period.slug,
            "count": leaderboard.count(),
            "results": [{**row.to_json(), "simulated": row.simulated} for row in page.rows],
            "after": cursor(page.rows[-1].place) if page.has_next else None,
        }
    )


class Feed:
    """Reads one leaderboard once for all of this process's sockets on it."""

    running: ClassVar[dict[tuple[str, str], "Feed"]] = {}

    def __init__(self, game: str, board: str) -> None:
        self.key = (game, board)
        self.frame = ""
        self.refusal: Exception | None = None
        self.first_read = asyncio.Event()
        self._watchers: set[asyncio.Event] = set()
        self._hinted = asyncio.Event()
        hints.hub.subscribe(standings_topic(game), self._hinted.set)
        self._reading = asyncio.create_task(self._read_forever())

    @classmethod
    def join(cls, game: str, board: str, news: asyncio.Event) -> "Feed":
        """The leaderboard's feed, which from now on sets `news` when it has a new frame."""
        if (game, board) not in cls.running:
            cls.running[game, board] = cls(game, board)
        feed = cls.running[game, board]
        feed._watchers.add(news)
        return feed

    def leave(self, news: asyncio.Event) -> None:
        self._watchers.discard(news)
        if not self._watchers:
            hints.hub.unsubscribe(standings_topic(self.key[0]), self._hinted.set)
            self._reading.cancel()
            del self.running[self.key]

    async def _read_forever(self) -> None:
        while True:
            self._hinted.clear()
            await self._read()
            await asyncio.sleep(GAP_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hinted.wait(), UNPROMPTED_SECONDS)

    async def _read(self) -> None:
        try:
            frame = (await in_thread(_read_top, *self.key)).decode()
        except (RefusedError, DatabaseError) as error:
            self.refusal = error
            self._hinted.set()
        else:
            if frame != self.frame:
                self.frame = frame
                for news in self._watchers:
                    news.set()
        finally:
            self.first_read.set()


class LeaderboardSocket(Socket):
    """Open to anyone. It sends the whole top page each time, so a slow reader just skips some."""

    def __init__(self) -> None:
        super().__init__()
        self._news = asyncio.Event()
        self._sending: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        route: Any = self.scope["url_route"]
        self._feed = Feed.join(route["kwargs"]["game"], route["kwargs"]["board"], self._news)
        await self._feed.first_read.wait()
        if self._feed.frame:
            await self.accept()
            self._sending = asyncio.create_task(self._send_forever())
        elif isinstance(self._feed.refusal, RefusedError):
            await self.close()
        else:
            await self.turn_away(Close.STORAGE_AWAY)

    async def disconnect(self, code: int) -> None:
        self._feed.leave(self._news)
        if self._sending:
            self._sending.cancel()

    async def _send_forever(self) -> None:
        while not self.closed:
            self._news.clear()
            await self._send({"type": "websocket.send", "text": self._feed.frame})
            await asyncio.sleep(GAP_SECONDS)
            await self._news.wait()


urlpatterns: list[Any] = [
    path("ws/v1/leaderboards/<str:game>/<str:board>", LeaderboardSocket.as_asgi()),  # type: ignore[arg-type]
]
