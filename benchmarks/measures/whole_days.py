"""What one player's day costs every server, on a month-old site with the default settings.

300 signed-in players arrive, three a second. For each game, one opens the home page, starts the
daily, plays a demo player's run at two commands a second, and opens the result, the review and
the leaderboard. Static files are left to a cache. CPU is counted until the last job is done.
"""

import asyncio
import re
import time
from collections.abc import Iterator
from typing import Any

import httpx

from benchmarks.bots import Bot
from benchmarks.rig import Figure, Rig, cpu_seconds, load, percentile, wait_until_idle
from benchmarks.sites import GrownSite
from games.engine.rules import GAMES

ARRIVALS_A_SECOND = 3
SECONDS_A_MOVE = 0.5

_TELL_SIZE = "from benchmarks.measures.disk import database_bytes; print(database_bytes())"


class Town:
    def __init__(self, site: GrownSite) -> None:
        self.site, self.scale = site, site.rig.scale
        self.page_ms: list[float] = []
        self.ack_ms: list[float] = []
        self.ranked = 0

    async def live(self) -> None:
        await asyncio.gather(
            *(self._day(*each) for each in enumerate(self.site.people["finishers"]))
        )

    async def _day(self, number: int, person: dict[str, Any]) -> None:
        await asyncio.sleep(number / ARRIVALS_A_SECOND)
        async with httpx.AsyncClient(
            base_url=self.site.web.url,
            cookies={"sessionid": person["session"]},
            trust_env=False,
            verify=False,
            timeout=60,
        ) as browser:
            for game in GAMES:
                await self._visit(browser, person, game)

    async def _visit(self, browser: httpx.AsyncClient, person: dict[str, Any], game: str) -> None:
        home = await self._page(browser, "/")
        form = {"mode": "daily", "csrfmiddlewaretoken": re.findall(r'token" value="(\w+)', home)[0]}
        play = (await browser.post(f"/games/{game}/start", data=form)).headers["Location"]
        await self._page(browser, play)
        run, bot = play.removesuffix("/play"), Bot()
        await bot.socket.open(self.site.web.port, f"/ws/v1{run}", person["token"])
        for command in person["runs"][game]["commands"]:
            await bot.play([command])
            await asyncio.sleep(SECONDS_A_MOVE * self.scale)
        bot.socket.close()
        self.ack_ms += [1000 * wait for wait in bot.waits]
        await self._page(browser, f"{run}/result")
        await self._page(browser, f"{run}/review")
        self.ranked += "own-rank" in await self._page(browser, f"/leaderboards/{game}/today")

    async def _page(self, browser: httpx.AsyncClient, path: str) -> str:
        began = time.perf_counter()
        text = (await browser.get(path)).raise_for_status().text
        self.page_ms.append(1000 * (time.perf_counter() - began))
        return text


def measure(rig: Rig) -> Iterator[Figure]:
    players = rig.scaled(300)
    unplayed = dict.fromkeys(GAMES, "nothing")
    site = GrownSite(rig).grow(players, rig.scaled(31), 0, players, **unplayed).catch_up().serve()
    servers = [*site.processes, *filter(None, [rig.postgres, site.redis])]
    size = int(site.fewest("shell", "--command", _TELL_SIZE))
    before = list(map(cpu_seconds, servers))
    load((town := Town(site)).live())
    for process in site.processes:
        wait_until_idle(process, rig.scale)
    for server, was in zip(servers, before, strict=True):
        each = 1000 * (cpu_seconds(server) - was) / players
        yield Figure(f"CPU a player: {type(server).__name__}", each, "ms")
    grown = int(site.fewest("shell", "--command", _TELL_SIZE)) - size
    yield Figure("the database's growth a player", grown / players / 1000, "KB")
    yield Figure("commands a player", len(town.ack_ms) / players)
    yield Figure(
        "runs that ranked, and were not held", 100 * town.ranked / players / len(GAMES), "%"
    )
    yield Figure("any page, 99%", percentile(town.page_ms, 0.99), "ms", at_most=300)
    yield Figure("acknowledged, 99%", percentile(town.ack_ms, 0.99), "ms", at_most=50)
