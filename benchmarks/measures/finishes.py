"""Finishes a second in one game, from two web processes with the default settings.

3,000 players of a site with a month behind it are each one command short of today's result. They
finish as fast as they are acknowledged, 100 at a time. Every run is judged and ranked before its
acknowledgement. The worker does the jobs that follow meanwhile, on the same cores.
"""

import asyncio
import time
from collections.abc import Iterator

from benchmarks.bots import Finisher, a_few_at_a_time
from benchmarks.rig import Figure, Rig, cpu_seconds, load, percentile, wait_until_idle
from benchmarks.sites import GrownSite
from benchmarks.wire import Http
from games.engine.rules import GAMES

AT_ONCE = 100


async def finish_all(site: GrownSite, game: str) -> list[Figure]:
    finishers = [Finisher(person, game) for person in site.people["finishers"]]
    await a_few_at_a_time(each.connect(site.web.port) for each in finishers)
    waiting, waits = iter(finishers), []

    async def one_after_another() -> None:
        waits.extend([await each.finish() for each in waiting])

    servers = [site.web, site.rig.postgres]
    began, before = time.perf_counter(), [cpu_seconds(each) for each in servers]
    await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))
    seconds = time.perf_counter() - began
    web, database = (cpu_seconds(each) - was for each, was in zip(servers, before, strict=True))
    for each in finishers:
        each.close()
    async with Http(site.web.port) as http:
        ranked = (await http.call("GET", f"/api/v1/leaderboards/{game}/today"))["count"]
    return [
        Figure(f"{game}: finishes a second", len(waits) / seconds, at_least=500),
        Figure("  acknowledged, 99%", 1000 * percentile(waits, 0.99), "ms"),
        Figure("  web processes' CPU a finish", 1000 * web / len(waits), "ms"),
        Figure("  PostgreSQL's CPU a finish", 1000 * database / len(waits), "ms"),
        Figure("  of which ranked, and not held", 100 * ranked / len(waits), "%"),
    ]


def measure(rig: Rig) -> Iterator[Figure]:
    players = rig.scaled(3000)
    site = GrownSite(rig).grow(players, rig.scaled(31), 0, players).catch_up()
    site.serve(*(["--workers=2"] if rig.postgres else []))  # SQLite has one process.
    for game in GAMES:
        yield from load(finish_all(site, game))
        before = sum(map(cpu_seconds, site.processes))
        for process in site.processes:
            wait_until_idle(process, rig.scale)
        after = sum(map(cpu_seconds, site.processes))
        yield Figure(
            "  CPU of the jobs that were left, a finish", 1000 * (after - before) / players, "ms"
        )
