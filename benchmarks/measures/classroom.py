"""A class of 60 finishes a daily within ten seconds, on a year-old site with the default settings.

Each pupil then opens their result, their review, the league's board and the home page, a second
apart. Meanwhile 40 others practise, at two moves a second. One web process serves them all.
"""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.bots import Bot, Finisher, a_few_at_a_time
from benchmarks.rig import Figure, Rig, load, percentile
from benchmarks.sites import GrownSite
from benchmarks.wire import Http
from games.engine.rules import GAMES

SECONDS_TO_FINISH = 10
SECONDS_A_MOVE = 0.5


class Lesson:
    def __init__(self, site: GrownSite, game: str) -> None:
        self.site, self.game, self.scale = site, game, site.rig.scale
        self.page_ms: defaultdict[str, list[float]] = defaultdict(list)
        self.ack_ms: list[float] = []
        self.random = random.Random(1)

    async def give(self) -> None:
        pupils = [Finisher(person, self.game) for person in self.site.people["finishers"]]
        await a_few_at_a_time(map(self._arrive, pupils))
        bots = [Bot() for _ in self.site.people["visitors"]]
        for bot, person in zip(bots, self.site.people["visitors"], strict=True):
            await bot.join(self.site.web.port, person["token"], "die", "practice")
        await asyncio.sleep(3 * self.scale)  # The spare sets that they took are replaced.
        lesson = asyncio.gather(*map(self._finish_and_look, pupils))
        await asyncio.gather(lesson, *(self._practise(bot, lesson) for bot in bots))

    async def _arrive(self, pupil: Finisher) -> None:
        async with Http(self.site.web.port) as http:
            await http.page("/", pupil.person["session"])
        await pupil.connect(self.site.web.port)

    async def _finish_and_look(self, pupil: Finisher) -> None:
        await asyncio.sleep(self.random.random() * SECONDS_TO_FINISH * self.scale)
        self.ack_ms.append(1000 * await pupil.finish())
        run, league = pupil.run["id"], self.site.people["league"]
        pages = {
            "result": f"/runs/{run}/result",
            "review": f"/runs/{run}/review",
            "league's board": f"/leagues/{league}/leaderboards/{self.game}/today",
            "home": "/",
        }
        async with Http(self.site.web.port) as http:
            for name, path in pages.items():
                began = time.perf_counter()
                await http.page(path, pupil.person["session"])
                self.page_ms[name].append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(self.scale)

    async def _practise(self, bot: Bot, lesson: "asyncio.Future[list[None]]") -> None:
        await asyncio.sleep(self.random.random() * SECONDS_A_MOVE * self.scale)
        await bot.play([{"type": "next"}])
        there_and_back = bot.there_and_back()
        while not lesson.done():
            await bot.play([{"type": "move", "move": next(there_and_back)}])
            await asyncio.sleep(SECONDS_A_MOVE * self.scale)
        self.ack_ms += [1000 * wait for wait in bot.waits]
        bot.socket.close()


def measure(rig: Rig) -> Iterator[Figure]:
    site = GrownSite(rig).grow(rig.scaled(300) + 2, rig.scaled(365), rig.scaled(40), rig.scaled(60))
    site.catch_up().serve()
    for game in GAMES:
        load((lesson := Lesson(site, game)).give())
        for name, waits in lesson.page_ms.items():
            yield Figure(f"{game}: {name}, median", percentile(waits, 0.5), "ms")
        pages = [wait for waits in lesson.page_ms.values() for wait in waits]
        yield Figure(f"{game}: any page, 99%", percentile(pages, 0.99), "ms", at_most=300)
        yield Figure(
            f"{game}: acknowledged, 99%", percentile(lesson.ack_ms, 0.99), "ms", at_most=50
        )
