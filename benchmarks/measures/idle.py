"""The memory of 10,000 idle sockets on Tower's daily, whose set is the larger."""

import asyncio
from collections.abc import Iterator

import psutil

from benchmarks.bots import joined, new_accounts
from benchmarks.rig import Figure, Rig, load


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    warm_up, tokens = new_accounts(rig.scaled(100)), new_accounts(rig.scaled(10_000))
    process = psutil.Process(web.child.pid)

    async def growth() -> int:
        bots = await joined(web.port, warm_up, "tower")
        before = process.memory_info().rss
        bots += await joined(web.port, tokens, "tower")
        await asyncio.sleep(1)
        assert all(bot.socket.is_open for bot in bots)
        return int(process.memory_info().rss - before)

    each = load(growth()) / len(tokens) / 1024
    yield Figure(f"memory a socket, at {len(tokens):,}", each, "KiB", at_most=50)
