"""The top page of a leaderboard of 2,000, for a visitor, beside a stock DRF list of as many."""

import asyncio
import time
from collections.abc import Iterator

from django.core.management import call_command

from benchmarks.rig import Figure, Rig, load
from benchmarks.wire import Http

CONNECTIONS = 8


async def pages_a_second(port: int, path: str, requests: int) -> float:
    async def visitor(times: int) -> None:
        async with Http(port) as http:
            for _ in range(times):
                assert (await http.call("GET", path))["results"]

    await visitor(2)
    began = time.perf_counter()
    await asyncio.gather(*(visitor(requests) for _ in range(CONNECTIONS)))
    return CONNECTIONS * requests / (time.perf_counter() - began)


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    call_command("demo", players=rig.scaled(2000), days=1, verbosity=0)
    fewest = load(pages_a_second(web.port, "/api/v1/leaderboards/tower/today", rig.scaled(600)))
    stock = load(pages_a_second(rig.baseline("stock").port, "/scores", rig.scaled(100)))
    yield Figure("Fewest: pages a second", fewest)
    yield Figure("stock list view: pages a second", stock)
    yield Figure("pages, against stock", fewest / stock, "×", at_least=4)
