"""50 rooms of 10 race Tower on one process for a minute, each player with both their sockets.

A player makes a move every 0.4 to 1.2 s and asks for the next puzzle as the page does. The figure
is the time from sending a command that changes the track, to each rival's socket showing it.
"""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from typing import Any

from asgiref.sync import sync_to_async

from benchmarks.bots import Bot, a_few_at_a_time, new_accounts
from benchmarks.rig import Figure, Rig, cpu_seconds, load, percentile
from benchmarks.wire import Http, WebSocket
from games.engine.rules import rules_for
from games.races.models import Race
from solvers.search import best_line
from stack.site import Web

GAME = "tower"
ROOM_SIZE = 10
SECONDS = 60
SECONDS_A_MOVE = (0.4, 1.2)
SECONDS_BETWEEN_PUZZLES = 0.75
SECONDS_BETWEEN_ROOMS = 0.1  # Each has its own countdown, so they do not all begin in one instant.
PUZZLES_WITHIN_REACH = 22


class Racer:
    def __init__(self, token: str, rivals: dict[str, "Racer"], delays: list[float]) -> None:
        self.token = token
        self.bot = Bot()
        self.track = WebSocket()
        self.track.on_frame = self._see
        self.name = ""
        self.steps_sent_at: list[float] = []
        """When each reveal and each solving move left, which is when the track should move."""
        self._rivals = rivals
        self._delays = delays
        self._steps_seen: dict[str, int] = {}

    async def take_seat(self, port: int, code: str) -> None:
        async with Http(port, self.token) as http:
            self.name = (await http.call("POST", f"/api/v1/rooms/{code}/players"))["you"]
        self._rivals[self.name] = self
        await self.track.open(port, f"/ws/v1/rooms/{code}", self.token)

    async def open_run(self, port: int, code: str) -> None:
        async with Http(port, self.token) as http:
            run_id = (await http.call("GET", f"/api/v1/rooms/{code}"))["run"]
        await self.bot.socket.open(port, f"/ws/v1/runs/{run_id}", self.token)

    async def race(self, lines: Sequence[Sequence[str]], delay: float, until: float) -> None:
        await asyncio.sleep(delay)
        for line in lines:
            await asyncio.sleep(SECONDS_BETWEEN_PUZZLES)
            if time.time() > until:
                return
            self.steps_sent_at.append(time.time())
            self.bot.send({"type": "next"})
            for move in line:
                await asyncio.sleep(random.uniform(*SECONDS_A_MOVE))
                self.bot.send({"type": "move", "move": move})
            self.steps_sent_at.append(self.bot.sent_at[-1])

    def _see(self, frame: dict[str, Any]) -> None:
        now = time.time()
        for row in frame["room"]["standings"]:
            name, steps = row["name"], row["number"] + row["solved"]
            if name != self.name and steps:
                newly_shown = self._rivals[name].steps_sent_at[
                    self._steps_seen.get(name, 0) : steps
                ]
                self._delays.extend(now - sent_at for sent_at in newly_shown)
                self._steps_seen[name] = steps


def best_lines(code: str) -> list[Sequence[str]]:
    puzzles = Race.objects.get(room__code=code).puzzle_set.puzzles[:PUZZLES_WITHIN_REACH]
    return [best_line(rules_for(GAME).solver.parse(puzzle)) for puzzle in puzzles]


async def start_room(port: int, racers: list[Racer]) -> tuple[list[Sequence[str]], float]:
    """The best line of each puzzle, and when the countdown ends."""
    async with Http(port, racers[0].token) as host:
        code = (await host.call("POST", "/api/v1/rooms", {"game": GAME}))["code"]
    for racer in racers:
        await racer.take_seat(port, code)
    async with Http(port, racers[0].token) as host:
        room = await host.call("POST", f"/api/v1/rooms/{code}/start")
    begins_at = time.time() + room["starts_in_ms"] / 1000
    for racer in racers:
        await racer.open_run(port, code)
    return await sync_to_async(best_lines)(code), begins_at


async def race_all(rig: Rig, web: Web, tokens: list[str]) -> list[Figure]:
    rivals: dict[str, Racer] = {}
    delays: list[float] = []
    racers = [Racer(token, rivals, delays) for token in tokens]
    rooms = [racers[first : first + ROOM_SIZE] for first in range(0, len(racers), ROOM_SIZE)]
    starts = await a_few_at_a_time(start_room(web.port, room) for room in rooms)
    await asyncio.sleep(max(begins_at for _, begins_at in starts) - time.time())

    began, cpu_before = time.time(), cpu_seconds(web)
    async with asyncio.TaskGroup() as tasks:
        for number, (room, (lines, _)) in enumerate(zip(rooms, starts, strict=True)):
            delay = number * SECONDS_BETWEEN_ROOMS
            for racer in room:
                tasks.create_task(racer.race(lines, delay, until=began + rig.scaled(SECONDS)))
    busy = (cpu_seconds(web) - cpu_before) / (time.time() - began)
    await asyncio.sleep(2)

    due = sum(len(racer.steps_sent_at) for racer in racers) * (ROOM_SIZE - 1)
    waits = [wait for racer in racers for wait in racer.bot.waits]
    return [
        Figure("steps shown to a rival", len(delays)),
        Figure("steps never shown", due - len(delays), at_most=0),
        Figure("the web process's use of one core", busy * 100, "%"),
        Figure("a move acknowledged, 99%", percentile(waits, 0.99) * 1000, "ms"),
        Figure("a rival's progress shown, median", percentile(delays, 0.5) * 1000, "ms"),
        Figure("a rival's progress shown, 99%", percentile(delays, 0.99) * 1000, "ms", at_most=250),
    ]


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    yield from load(race_all(rig, web, new_accounts(rig.scaled(50) * ROOM_SIZE)))
