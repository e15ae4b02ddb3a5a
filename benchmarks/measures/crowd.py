"""2,000 players at two moves a second on one process, for half a minute.

Each begins at a random point of the Die daily, so runs end at the steady rate of a real crowd. One
who finishes reads their rank and goes on with Tower, on a socket opened beforehand. Meanwhile
someone signs in and starts a practice run every few seconds, and halfway Redis is emptied.
"""

import asyncio
import random
import time
from collections.abc import Iterator

import redis

from benchmarks.bots import Bot, Plan, a_few_at_a_time, daily_plan, joined, new_accounts
from benchmarks.rig import Figure, Rig, cpu_seconds, load, percentile
from benchmarks.wire import Http
from games.accounts.actions.players import sign_up
from games.runs.models import Run

SECONDS = 30
SECONDS_A_MOVE = 0.5
NEWCOMER = {"name": "Newcomer", "password": "a long benchmark password"}


class Crowd:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.web = rig.product()
        self.tokens = new_accounts(rig.scaled(2000))
        self.die_plan, self.tower_plan = daily_plan("die", detours=1), daily_plan("tower")
        self.moves_each = rig.scaled(int(SECONDS / SECONDS_A_MOVE))
        self.rank_waits: list[float] = []
        self.random = random.Random(1)

    async def gather(self) -> list[Bot]:
        dice = await joined(self.web.port, self.tokens, "die")
        towers = await joined(self.web.port, self.tokens, "tower")
        await a_few_at_a_time(map(self._get_under_way, dice))
        self.began, cpu_before = time.time(), cpu_seconds(self.web)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._disturb())
            for token, die, tower in zip(self.tokens, dice, towers, strict=True):
                tasks.create_task(self._play(tasks, token, die, tower))
        self.busy = (cpu_seconds(self.web) - cpu_before) / (time.time() - self.began)
        return dice + towers

    async def _get_under_way(self, bot: Bot) -> None:
        for command in self.die_plan[: self.random.randrange(1, len(self.die_plan))]:
            bot.send(command)
        await bot.answered()
        bot.waits.clear()

    async def _play(self, tasks: asyncio.TaskGroup, token: str, die: Bot, tower: Bot) -> None:
        rest: Plan = self.die_plan[len(die.sent_at) :]
        turns = [(die, c) for c in rest] + [(tower, c) for c in self.tower_plan[: self.moves_each]]
        first_at = self.began + 0.5 + self.random.random() * SECONDS_A_MOVE
        for turn, (bot, command) in enumerate(turns[: self.moves_each]):
            await asyncio.sleep(first_at + turn * SECONDS_A_MOVE - time.time())
            bot.send(command)
            if turn == len(rest) - 1:
                tasks.create_task(self._read_rank(token, die))
        await bot.answered()

    async def _read_rank(self, token: str, bot: Bot) -> None:
        await bot.answered()
        began = time.perf_counter()
        async with Http(self.web.port, token) as http:
            await http.call("GET", "/api/v1/leaderboards/die/today/me")
        self.rank_waits.append(time.perf_counter() - began)

    async def _disturb(self) -> None:
        for turn in range(5):
            await asyncio.sleep(self.moves_each * SECONDS_A_MOVE / 6)
            if turn == 2 and (url := self.rig.settings["REDIS_URL"]):
                with redis.Redis.from_url(url) as client:
                    client.flushall()
            async with Http(self.web.port) as http:
                http.token = (await http.call("POST", "/api/v1/sessions", NEWCOMER))["token"]
                await http.call("POST", "/api/v1/runs", {"game": "die", "mode": "practice"})


def measure(rig: Rig) -> Iterator[Figure]:
    crowd = Crowd(rig)
    sign_up(NEWCOMER["name"], NEWCOMER["password"])
    bots = load(crowd.gather())

    stored = {run.pk: run.events() for run in Run.objects.all()}
    lost = sum(max(0, len(bot.sent_at) - len(stored[bot.run_id])) for bot in bots)
    stamp_lags = [
        event.at - sent * 1000
        for bot in bots
        for sent, event in zip(bot.sent_at, stored[bot.run_id], strict=False)
        if sent >= crowd.began
    ]
    waits = [wait * 1000 for bot in bots for wait in bot.waits]
    yield Figure("moves", len(waits))
    yield Figure("moves lost", lost, at_most=0)
    yield Figure("runs finished and ranks read", len(crowd.rank_waits))
    yield Figure("the web process's use of one core", crowd.busy * 100, "%")
    yield Figure("acknowledged, median", percentile(waits, 0.5), "ms")
    yield Figure("acknowledged, 99%", percentile(waits, 0.99), "ms", at_most=50)
    yield Figure("stamped after it was sent, 99%", percentile(stamp_lags, 0.99), "ms", at_most=20)
