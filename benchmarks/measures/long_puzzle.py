"""What the last of a puzzle's 1,000 moves costs beside the first, one run at a time.

The cost is the CPU time of the web process and of the database.
"""

import asyncio
from collections.abc import Iterator

from benchmarks.bots import Bot, Plan, daily_plan, joined, new_accounts
from benchmarks.rig import Figure, Rig, cpu_seconds, load


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    tokens = new_accounts(rig.scaled(20))
    plan = daily_plan("die", detours=500)[:1001]

    async def cost_us(bots: list[Bot], moves: Plan) -> float:
        before = cpu_seconds(web) + cpu_seconds(rig.postgres)
        for bot in bots:
            await bot.play(moves)
        used = cpu_seconds(web) + cpu_seconds(rig.postgres) - before
        return max(used, 0.01) / len(bots) / len(moves) * 1e6

    async def play() -> tuple[float, float]:
        bots = await joined(web.port, tokens, "die")
        first = await cost_us(bots, plan[:101])
        await asyncio.gather(*(bot.play(plan[101:901]) for bot in bots))
        return first, await cost_us(bots, plan[901:])

    first, last = load(play())
    yield Figure("CPU a move, moves 1 to 100", first, "µs")
    yield Figure("CPU a move, moves 901 to 1,000", last, "µs")
    yield Figure("the last against the first", last / first, "×", at_most=2)
