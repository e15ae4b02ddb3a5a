"""One task a process reads the top of every watched leaderboard, however many sockets watch."""

import asyncio
import logging
import time
from datetime import timedelta
from functools import partial

import orjson
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.engine.rules import GAMES
from games.infra.notifications import Listener, hub
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.actions.standings import standings_topic
from games.leaderboards.paging import cursor
from games.web.sockets.threads import in_thread

logger = logging.getLogger(__name__)

GAP_SECONDS = 1
"""The least time between two frames, however many scores arrive."""
UNPROMPTED_SECONDS = 10
"""Notifications can be lost, and a rename sends none, so a feed is also read this often."""
OLD_BOARDS_A_TURN = 5
"""Anyone can watch any number of past and future periods, so those take turns to be read."""
SLOW_READ_SECONDS = 0.25
"""A read that takes longer, as while a day closes, goes on by itself and holds up no other feed."""


def _read_top(game: str, board: str) -> tuple[str, bool]:
    """The frame to send, and whether runs are still being played for the leaderboard."""
    leaderboard = settled_leaderboard(game, board, may_lag=True)
    page, period, today = leaderboard.page_after(), leaderboard.period, timezone.localdate()
    frame = {
        "type": "leaderboard",
        "board": period.slug,
        "count": leaderboard.count(),
        "results": [
            {**row.to_json(), "simulated": row.simulated, "player": row.place.player_id}
            for row in page.rows
        ],
        "after": cursor(page.rows[-1].place) if page.has_next else None,
    }
    is_current = period.first <= today and today - timedelta(days=1) <= period.last
    return orjson.dumps(frame).decode(), is_current


class Feed:
    """One leaderboard's latest frame, and the events to set when there is a new one."""

    def __init__(self, game: str, board: str) -> None:
        self.game, self.board = game, board
        self.frame = ""
        self.watchers: set[asyncio.Event] = set()
        self.is_current = False
        self.has_changed = False
        self.read_at = 0.0
        self.first_read = self.latest_read = asyncio.ensure_future(self.read())

    @property
    def is_due(self) -> bool:
        is_old = time.monotonic() - self.read_at >= UNPROMPTED_SECONDS
        return bool(self.frame) and self.latest_read.done() and (self.has_changed or is_old)

    async def read(self) -> None:
        self.has_changed, self.read_at = False, time.monotonic()
        frame, self.is_current = await in_thread(_read_top, self.game, self.board)
        if frame != self.frame:
            self.frame = frame
            for news in self.watchers:
                news.set()


class Feeds:
    def __init__(self) -> None:
        self.by_board: dict[tuple[str, str], Feed] = {}
        self._polling: asyncio.Task[None] | None = None

    def join(self, game: str, board: str, news: asyncio.Event) -> Feed:
        """The leaderboard's feed, which from now on sets `news` when it has a new frame."""
        if self._polling is None:
            self._polling = asyncio.create_task(self._poll())
        feed = self.by_board.get((game, board))
        if feed is None:
            feed = self.by_board[game, board] = Feed(game, board)
        elif feed.first_read.done() and not feed.frame:
            feed.first_read = asyncio.ensure_future(feed.read())  # The last try failed.
        feed.watchers.add(news)
        return feed

    def leave(self, feed: Feed, news: asyncio.Event) -> None:
        feed.watchers.discard(news)
        if not feed.watchers:
            del self.by_board[feed.game, feed.board]
        if self._polling and not self.by_board:
            self._polling.cancel()
            self._polling = None

    async def _poll(self) -> None:
        listeners: dict[str, Listener] = {
            standings_topic(game): partial(self._mark_changed, game) for game in GAMES
        }
        for topic, listener in listeners.items():
            hub.subscribe(topic, listener)
        try:
            while True:
                await asyncio.sleep(GAP_SECONDS)
                for feed in self._due_feeds():
                    feed.latest_read = asyncio.create_task(_read_despite_errors(feed))
                    await asyncio.wait([feed.latest_read], timeout=SLOW_READ_SECONDS)
        finally:
            for topic, listener in listeners.items():
                hub.unsubscribe(topic, listener)

    def _mark_changed(self, game: str) -> None:
        for feed in self.by_board.values():
            feed.has_changed |= feed.game == game

    def _due_feeds(self) -> list[Feed]:
        due = [feed for feed in self.by_board.values() if feed.is_due]
        old = sorted((feed for feed in due if not feed.is_current), key=lambda feed: feed.read_at)
        return [feed for feed in due if feed.is_current] + old[:OLD_BOARDS_A_TURN]


async def _read_despite_errors(feed: Feed) -> None:
    try:
        await feed.read()
    except (InterfaceError, OperationalError) as error:
        logger.warning(
            "The leaderboard %s/%s waits for the database: %s", feed.game, feed.board, error
        )
        feed.has_changed = True
    except Exception:
        logger.exception("The leaderboard %s/%s could not be read", feed.game, feed.board)


feeds = Feeds()
