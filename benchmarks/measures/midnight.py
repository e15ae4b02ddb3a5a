"""200 players ask for a daily that nobody has built yet, on a site with no worker.

With Redis there are two web processes, which must agree on one set.
"""

import asyncio
import time
from collections.abc import Iterator

from benchmarks.bots import new_accounts
from benchmarks.rig import Figure, Rig, load, wait_until_idle
from benchmarks.wire import Http
from games.dailies.models import Day
from games.runs.models import Run
from stack.site import Web


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.enter_context(Web(rig.settings, "--workers", "2" if rig.postgres else "1"))
    wait_until_idle(web)
    tokens = new_accounts(rig.scaled(200))
    Day.objects.all().delete()

    async def arrive(token: str) -> None:
        async with Http(web.port, token) as http:
            await http.call("POST", "/api/v1/runs", {"game": "die", "mode": "daily"})

    async def seconds_for_all() -> float:
        began = time.perf_counter()
        await asyncio.gather(*map(arrive, tokens))
        return time.perf_counter() - began

    seconds = load(seconds_for_all())
    assert Run.objects.values("puzzle_set").distinct().count() == 1
    yield Figure("until the last has their run", seconds, "s", at_most=2)
