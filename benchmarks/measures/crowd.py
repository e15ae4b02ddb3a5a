"""2,000 players at two moves a second on one process with the default settings, for half a minute.

They are a demo's players, each at a random point of their Die daily, so runs end at the steady rate
of a real crowd. One who finishes reads their rank and goes on with Tower, on a socket opened
beforehand. Meanwhile someone signs in and starts a practice run every few seconds, and halfway
Redis is emptied.
"""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import redis

from benchmarks.bots import Bot, a_few_at_a_time
from benchmarks.rig import Figure, Rig, cpu_seconds, load, percentile
from benchmarks.sites import GrownSite
from benchmarks.wire import Http, RefusalError

SECONDS = 30
SECONDS_A_MOVE = 0.5
NEWCOMER = {"name": "Newcomer", "password": "a long benchmark password"}

_TELL_PLAN = """
import json
from benchmarks.bots import daily_plan
print(json.dumps(daily_plan("tower")))
"""
_TELL_STAMPS = """
import json
from games.runs.models import Run
runs = Run.objects.filter(epoch__gt=0)
print(json.dumps({run.pk: [event.at for event in run.events()] for run in runs}))
"""


class Crowd:
    def __init__(self, site: GrownSite) -> None:
        self.site, self.port = site, site.web.port
        self.tower_plan = json.loads(site.fewest("shell", "--command", _TELL_PLAN))
        self.moves_each = site.rig.scaled(int(SECONDS / SECONDS_A_MOVE))
        self.bots: list[Bot] = []
        self.finished = self.ranked = 0
        self.random = random.Random(1)

    async def gather(self) -> None:
        async with Http(self.port) as http:
            await http.call("POST", "/api/v1/players", NEWCOMER)
        people = self.site.people["finishers"]
        dice = await a_few_at_a_time(self._connect(person, "die") for person in people)
        towers = await a_few_at_a_time(self._connect(person, "tower") for person in people)
        self.began, before = time.time(), self._cpu_seconds()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._disturb())
            for person, die, tower in zip(people, dice, towers, strict=True):
                tasks.create_task(self._play(tasks, person, die, tower))
        seconds = time.time() - self.began
        self.busy = {
            name: (now - before[name]) / seconds for name, now in self._cpu_seconds().items()
        }

    def _cpu_seconds(self) -> dict[str, float]:
        servers = [*self.site.processes, *filter(None, [self.site.rig.postgres])]
        return {type(server).__name__: cpu_seconds(server) for server in servers}

    async def _connect(self, person: dict[str, Any], game: str) -> Bot:
        run = person["runs"][game]
        self.bots.append(bot := Bot(run["seq"]))
        bot.run_id = run["id"]
        await bot.socket.open(self.port, f"/ws/v1/runs/{bot.run_id}", person["token"])
        return bot

    async def _play(
        self, tasks: asyncio.TaskGroup, person: dict[str, Any], die: Bot, tower: Bot
    ) -> None:
        rest = person["runs"]["die"]["commands"]
        turns = [(die, c) for c in rest] + [(tower, c) for c in self.tower_plan[: self.moves_each]]
        first_at = self.began + 0.5 + self.random.random() * SECONDS_A_MOVE
        for turn, (bot, command) in enumerate(turns[: self.moves_each]):
            await asyncio.sleep(first_at + turn * SECONDS_A_MOVE - time.time())
            bot.send(command)
            if turn == len(rest) - 1:
                tasks.create_task(self._read_rank(person["token"], die))
        await bot.answered()

    async def _read_rank(self, token: str, bot: Bot) -> None:
        await bot.answered()
        self.finished += 1
        async with Http(self.port, token) as http:
            with suppress(RefusalError):  # A held run has no rank.
                await http.call("GET", "/api/v1/leaderboards/die/today/me")
                self.ranked += 1

    async def _disturb(self) -> None:
        for turn in range(5):
            await asyncio.sleep(self.moves_each * SECONDS_A_MOVE / 6)
            if turn == 2 and (url := self.site.settings["REDIS_URL"]):
                with redis.Redis.from_url(url) as client:
                    client.flushall()
            async with Http(self.port) as http:
                http.token = (await http.call("POST", "/api/v1/sessions", NEWCOMER))["token"]
                await http.call("POST", "/api/v1/runs", {"game": "die", "mode": "practice"})


def figures_of(site: GrownSite) -> Iterator[Figure]:
    load((crowd := Crowd(site)).gather())
    stamps = json.loads(site.fewest("shell", "--command", _TELL_STAMPS))
    lost, lags = 0, []
    for bot in crowd.bots:
        stored = stamps[bot.run_id][bot.seq_before :]
        lost += max(0, len(bot.sent_at) - len(stored))
        lags += [at - sent * 1000 for sent, at in zip(bot.sent_at, stored, strict=False)]
    waits = [wait * 1000 for bot in crowd.bots for wait in bot.waits]
    yield Figure("moves", len(waits))
    yield Figure("moves lost", lost, at_most=0)
    yield Figure("runs finished", crowd.finished)
    yield Figure("  of which ranked, and not held", crowd.ranked)
    for name, share in crowd.busy.items():
        yield Figure(f"use of one core: {name}", share * 100, "%")
    yield Figure("acknowledged, median", percentile(waits, 0.5), "ms")
    yield Figure("acknowledged, 99%", percentile(waits, 0.99), "ms", at_most=50)
    yield Figure("stamped after it was sent, 99%", percentile(lags, 0.99), "ms", at_most=20)
    yield Figure("the longest garbage collection", site.longest_collection_ms(), "ms", at_most=50)


def measure(rig: Rig) -> Iterator[Figure]:
    players = rig.scaled(2000)
    site = GrownSite(rig).grow(players, 1, 0, players, die="anywhere", tower="start")
    yield from figures_of(site.catch_up().serve())
