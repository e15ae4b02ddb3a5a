"""60 players start Die practice at the same moment, when no spare set is left.

Die's sets take the longest to build. A bystander goes on using the site.
"""

import asyncio
import time
from collections.abc import Iterator

from benchmarks.bots import new_accounts
from benchmarks.bystander import Bystander
from benchmarks.rig import Figure, Rig, load
from benchmarks.wire import Http
from games.dailies.models import Purpose, PuzzleSet


def measure(rig: Rig) -> Iterator[Figure]:
    web, tokens = rig.product(), new_accounts(rig.scaled(60))
    bystander = Bystander(web)

    async def start(token: str) -> None:
        async with Http(web.port, token) as http:
            await http.call("POST", "/api/v1/runs", {"game": "die", "mode": "practice"})

    async def seconds_for_all() -> float:
        began = time.perf_counter()
        await asyncio.gather(*map(start, tokens))
        return time.perf_counter() - began

    PuzzleSet.objects.filter(purpose=Purpose.SPARE).delete()
    yield Figure("until the last has their run", load(bystander.during(seconds_for_all)), "s")
    yield from bystander.figures()
