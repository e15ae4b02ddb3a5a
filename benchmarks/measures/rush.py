"""1,000 new guests start the daily within ten seconds, on a process that nobody has visited.

Each makes a guest and a run through the API on one connection, opens its socket and asks for a
puzzle. The pages and scripts that a browser would also load are not part of it.
"""

import asyncio
import time
from collections.abc import Iterator

from benchmarks.bots import Bot
from benchmarks.rig import Figure, Rig, cpu_seconds, load, percentile
from benchmarks.wire import Http

GUESTS_A_SECOND = 100


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    guests = rig.scaled(1000)

    async def seconds_to_first_puzzle(number: int) -> float:
        await asyncio.sleep(number / GUESTS_A_SECOND)
        began, bot = time.perf_counter(), Bot()
        async with Http(web.port) as http:
            http.token = (await http.call("POST", "/api/v1/guests"))["token"]
            await bot.join_over(http, "tower")
        await bot.play([{"type": "next"}])
        return time.perf_counter() - began

    async def rush() -> list[float | BaseException]:
        arrivals = map(seconds_to_first_puzzle, range(guests))
        return await asyncio.gather(*arrivals, return_exceptions=True)

    before = cpu_seconds(web)
    waits = [wait for wait in load(rush()) if isinstance(wait, float)]
    yield Figure("errors", guests - len(waits), at_most=0)
    yield Figure("server CPU a guest", (cpu_seconds(web) - before) / guests * 1000, "ms")
    yield Figure("to the first puzzle, median", percentile(waits, 0.5) * 1000, "ms")
    yield Figure("to the first puzzle, 99%", percentile(waits, 0.99) * 1000, "ms", at_most=1000)
