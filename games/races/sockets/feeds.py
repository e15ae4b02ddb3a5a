"""One reader a process keeps every watched room fresh, however many sockets watch each."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from django.db import InterfaceError, OperationalError

from games.infra import notifications
from games.races.actions.presence import RENEW_SECONDS, renew_leases
from games.races.actions.settling import settled_progress, settled_rooms
from games.races.models import Room
from games.races.presenting import clock_json, shared_json
from games.races.queries.rooms import RoomState
from games.runs.topics import progress_topic
from games.web.sockets.threads import in_thread

logger = logging.getLogger(__name__)

# All the rooms that changed within a tick are read together, which bounds the cost of a busy site.
TICK_SECONDS = 0.04
# Notifications can be lost, and a lapsed lease or a closed race sends none.
POLL_SECONDS = 1


class Watcher(Protocol):
    player_id: int | None

    def offer(self, feed: "Feed") -> None:
        """Called after each read, and must not block. `feed.shared` is new if the room changed."""


class Feed:
    """One room's latest state, and who watches it on this process."""

    state: RoomState

    def __init__(self, room: Room) -> None:
        self.watchers: set[Watcher] = set()
        self.shared: dict[str, Any] = {}
        self._views: dict[frozenset[int], tuple[RoomState, dict[str, Any]]] = {}
        self.due = 0.0
        self.progressed = False
        self._room_topic = room.topic
        self._progress_topic: str | None = None
        notifications.hub.subscribe(room.topic, self.read_soon)

    def read_soon(self) -> None:
        self.due = 0

    def mark_progressed(self) -> None:
        self.progressed = True

    def stop(self) -> None:
        notifications.hub.unsubscribe(self._room_topic, self.read_soon)
        self._follow(None)

    def update(self, state: RoomState) -> None:
        self.state = state
        self._views.clear()
        self._follow(progress_topic(state.race.puzzle_set_id) if state.race else None)
        if starts_in_ms := clock_json(state)["starts_in_ms"]:
            self.due = min(self.due, time.monotonic() + starts_in_ms / 1000)
        if (shared := shared_json(state)) != self.shared:
            self.shared = shared
        for watcher in self.watchers:
            watcher.offer(self)

    def view_for(self, known: frozenset[int]) -> tuple[RoomState, dict[str, Any]]:
        """`state` and `shared`, with those private players named. A class needs it made once."""
        named = known & self.state.hidden_ids
        if not named:
            return self.state, self.shared
        if named not in self._views:
            state = self.state.naming(named)
            self._views[named] = state, shared_json(state)
        return self._views[named]

    def _follow(self, topic: str | None) -> None:
        if topic == self._progress_topic:
            return
        if self._progress_topic:
            notifications.hub.unsubscribe(self._progress_topic, self.mark_progressed)
        if topic:
            notifications.hub.subscribe(topic, self.mark_progressed)
            self.mark_progressed()  # A notification may have come since the read.
        self._progress_topic = topic

    def attended_seats(self) -> list[int]:
        here = {watcher.player_id for watcher in self.watchers}
        seated = self.state.seated if self.shared else []
        return [seat.seat_id for seat in seated if seat.player_id in here]


class Feeds:
    def __init__(self) -> None:
        self.by_room: dict[int, Feed] = {}
        self._loops: list[asyncio.Task[None]] = []

    def add(self, room: Room, watcher: Watcher) -> None:
        if not self.by_room:
            self._loops = [
                asyncio.create_task(repeat(self._read_due_rooms, TICK_SECONDS)),
                asyncio.create_task(repeat(self._renew_leases, RENEW_SECONDS)),
            ]
        if room.pk not in self.by_room:
            self.by_room[room.pk] = Feed(room)
        feed = self.by_room[room.pk]
        feed.watchers.add(watcher)
        feed.read_soon()

    def remove(self, room: Room, watcher: Watcher) -> bool:
        """True if the watcher's player has no other socket on the room in this process."""
        feed = self.by_room[room.pk]
        feed.watchers.remove(watcher)
        if not feed.watchers:
            self.by_room.pop(room.pk).stop()
        if not self.by_room:
            for loop in self._loops:
                loop.cancel()
        return all(other.player_id != watcher.player_id for other in feed.watchers)

    async def _read_due_rooms(self) -> None:
        now = time.monotonic()
        feeds = dict(self.by_room)
        due = [room_id for room_id, feed in feeds.items() if feed.due <= now]
        racing = [feed.state for feed in feeds.values() if feed.progressed and feed.due > now]
        if not (due or racing):
            return
        # Before the read, so that a notification during it is kept.
        for feed in feeds.values():
            feed.progressed = False
        for room_id in due:
            # Every room is polled on the same tick, so that the other ticks read only runs.
            feeds[room_id].due = now - now % POLL_SECONDS + POLL_SECONDS
        for room_id, state in (await in_thread(_read, due, racing)).items():
            if feeds[room_id].watchers:
                feeds[room_id].update(state)

    async def _renew_leases(self) -> None:
        if seat_ids := [pk for feed in self.by_room.values() for pk in feed.attended_seats()]:
            await in_thread(renew_leases, seat_ids)


def _read(room_ids: list[int], racing: list[RoomState]) -> dict[int, RoomState]:
    rooms = settled_rooms(room_ids) if room_ids else {}
    return rooms | (settled_progress(racing) if racing else {})


async def repeat(job: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except (InterfaceError, OperationalError) as error:
            logger.warning("Rooms are not being kept fresh: %s", error)
        except Exception:
            logger.exception("Keeping rooms fresh failed")


feeds = Feeds()
