"""What the last of a puzzle's 1,000 moves costs beside the first, the database's share included."""

from collections.abc import Iterator

from benchmarks.bots import Bot, Plan, daily_plan, joined, new_accounts
from benchmarks.measures.moves import closed_loop
from benchmarks.rig import Figure, Rig, cpu_seconds, load


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    tokens = new_accounts(rig.scaled(100))
    plan = daily_plan("die", detours=500)[:1001]

    async def cost_us(bots: list[Bot], moves: Plan) -> float:
        before = cpu_seconds(rig.postgres)
        pace = await closed_loop(web, bots, moves)
        return pace.cpu_us + (cpu_seconds(rig.postgres) - before) / len(bots) / len(moves) * 1e6

    async def play() -> list[float]:
        bots = await joined(web.port, tokens, "die")
        return [await cost_us(bots, part) for part in (plan[:101], plan[101:901], plan[901:])]

    first, _, last = load(play())
    yield Figure("CPU a move, moves 1 to 100", first, "µs")
    yield Figure("CPU a move, moves 901 to 1,000", last, "µs")
    yield Figure("the last against the first", last / first, "×", at_most=2)
