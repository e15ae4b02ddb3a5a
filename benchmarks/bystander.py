"""Someone who uses the site while something slow goes on, and notes the longest waits."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import TypeVar

import httpx

from benchmarks.bots import Bot, daily_plan, new_accounts
from benchmarks.rig import Figure
from stack.site import Web

T = TypeVar("T")

PAGES = ("/", "/leaderboards/tower/today", "/api/v1/leaderboards/tower/all-time")
_PAUSE_SECONDS = 0.05


def client_of(web: Web, token: str = "") -> httpx.AsyncClient:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.AsyncClient(base_url=web.url, headers=headers, timeout=300, trust_env=False)


class Bystander:
    """Reads pages, asks for their daily and makes a move, each 50 ms after the last answer."""

    def __init__(self, web: Web) -> None:
        self._web = web
        [self._token] = new_accounts(1)
        self._commands = iter(daily_plan("die", detours=450))
        self._waits: defaultdict[str, list[float]] = defaultdict(list)

    async def during(self, slow_work: Callable[[], Awaitable[T]]) -> T:
        bot = Bot()
        await bot.join(self._web.port, self._token, "die")
        async with client_of(self._web, self._token) as client:
            daily = {"game": "die", "mode": "daily"}
            habits: list[tuple[str, Callable[[], Awaitable[object]]]] = [
                *(("page", partial(_checked, client, "GET", page)) for page in PAGES),
                ("start", partial(_checked, client, "POST", "/api/v1/runs", daily)),
                ("move", lambda: bot.play([next(self._commands)])),
            ]
            for _, habit in habits:
                await habit()  # A page's first rendering is slow whatever else goes on.
            done = asyncio.Event()
            async with asyncio.TaskGroup() as tasks:
                for name, habit in habits:
                    tasks.create_task(self._repeat(name, habit, done))
                result = await slow_work()
                done.set()
        bot.socket.close()
        return result

    def figures(self) -> Iterator[Figure]:
        for name, waits in sorted(self._waits.items()):
            yield Figure(f"  another's slowest {name}", max(waits) * 1000, "ms", at_most=500)

    async def _repeat(
        self, name: str, habit: Callable[[], Awaitable[object]], done: asyncio.Event
    ) -> None:
        while not done.is_set():
            began = time.perf_counter()
            await habit()
            self._waits[name].append(time.perf_counter() - began)
            await asyncio.sleep(_PAUSE_SECONDS)


async def _checked(client: httpx.AsyncClient, method: str, path: str, body: object = None) -> None:
    (await client.request(method, path, json=body)).raise_for_status()
