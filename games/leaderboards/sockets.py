"""The top of a leaderboard, pushed as it changes."""

import asyncio
import logging
from typing import Any

from django.db import InterfaceError, OperationalError

from games.errors import RefusedError
from games.leaderboards.feeds import GAP_SECONDS, feeds
from games.web.sockets.base import Close, Socket

logger = logging.getLogger(__name__)


class LeaderboardSocket(Socket):
    """Open to anyone. It sends the whole top page each time, so a slow reader just skips some."""

    def __init__(self) -> None:
        super().__init__()
        self._news = asyncio.Event()
        self._sending: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        route: Any = self.scope["url_route"]
        self._feed = feeds.join(route["kwargs"]["game"], route["kwargs"]["board"], self._news)
        try:
            # Shielded, because other sockets on the leaderboard wait for the same read.
            await asyncio.shield(self._feed.first_read)
        except RefusedError:
            await self.close()
        except (InterfaceError, OperationalError):
            await self.turn_away(Close.STORAGE_AWAY)
        except Exception:
            logger.exception("A leaderboard could not be read for a new socket")
            await self.turn_away(Close.SERVER_ERROR)
        else:
            await self.accept()
            self._sending = asyncio.create_task(self._send_forever())

    async def disconnect(self, code: int) -> None:
        feeds.leave(self._feed, self._news)
        if self._sending:
            self._sending.cancel()

    async def _send_forever(self) -> None:
        while not self.closed:
            self._news.clear()
            await self._send({"type": "websocket.send", "text": self._feed.frame})
            await asyncio.sleep(GAP_SECONDS)
            await self._news.wait()
