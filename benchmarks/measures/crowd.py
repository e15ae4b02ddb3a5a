"""2,000 players at two moves a second on one process with the default settings, for half a minute.

They are a demo's players, each at a random point of their Die daily, so runs end at the steady rate
of a real crowd. One who finishes reads their rank and goes on with Tower, on a socket opened
beforehand. Meanwhile someone signs in and starts a practice run every few seconds, and halfway
Redis is emptied. It runs twice: with everything sharing the cores, and with one kept for the web
process.
"""

import asyncio
import json
import os
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import psutil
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


class Turn(NamedTuple):
    bot: Bot
    command: dict[str, Any]
    token: str = ""
    """Given with the command that ends a run, after which its rank is read."""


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
        turns = [self._turns(*each) for each in zip(people, dice, towers, strict=True)]
        self.began, before = time.time(), self._cpu_seconds()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._disturb())
            await self._play(tasks, turns)
            for bot in self.bots:
                await bot.answered()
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

    def _turns(self, person: dict[str, Any], die: Bot, tower: Bot) -> list[Turn]:
        *rest, last = person["runs"]["die"]["commands"]
        turns = [*(Turn(die, command) for command in rest), Turn(die, last, person["token"])]
        return turns + [Turn(tower, command) for command in self.tower_plan[: self.moves_each]]

    async def _play(self, tasks: asyncio.TaskGroup, turns: list[list[Turn]]) -> None:
        """One task plays for everyone, which leaves more of the two cores to the site."""
        offsets = sorted(self.random.random() for _ in turns)
        for number in range(self.moves_each):
            for offset, own in zip(offsets, turns, strict=True):
                if (early := self.began + (number + offset) * SECONDS_A_MOVE - time.time()) > 0:
                    await asyncio.sleep(max(early, 0.001))
                bot, command, token = own[number]
                bot.send(command)
                if token:
                    tasks.create_task(self._read_rank(token, bot))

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


def give_a_core(site: GrownSite) -> None:
    """Linux tends to run the load on the core that woke it, where it holds up the web process."""
    first, *others = sorted(os.sched_getaffinity(0))
    web, everything = site.web.child.pid, psutil.Process()
    for process in (everything, *everything.children(recursive=True)):
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            for thread in process.threads():
                os.sched_setaffinity(
                    thread.id, [first] if process.pid == web else others or [first]
                )


def measure(rig: Rig) -> Iterator[Figure]:
    players = rig.scaled(2000)
    site = GrownSite(rig).grow(players, 1, 0, players, die="anywhere", tower="start")
    twin = GrownSite(rig, copy_of=site.catch_up())
    yield from figures_of(site.serve())
    site.stop()
    if rig.scale >= 0.1 and hasattr(os, "sched_setaffinity"):
        yield Figure("again, with cores for the web process alone", 1)
        give_a_core(twin.serve())
        yield from figures_of(twin)
