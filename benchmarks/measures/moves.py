"""Checked, committed moves a second from 200 sockets in closed loop, beside both baselines."""

import asyncio
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.bots import Bot, Plan, daily_plan, joined, new_accounts
from benchmarks.rig import Baseline, Figure, Rig, cpu_seconds, load
from stack.process import Process


class Pace(NamedTuple):
    per_second: float
    cpu_us: float


async def closed_loop(server: Process, bots: list[Bot], plan: Plan) -> Pace:
    began, cpu_before = time.perf_counter(), cpu_seconds(server)
    await asyncio.gather(*(bot.play(plan) for bot in bots))
    seconds, cpu = time.perf_counter() - began, cpu_seconds(server) - cpu_before
    moves = len(bots) * len(plan)
    return Pace(moves / seconds, max(cpu, 0.01) / moves * 1e6)


def measure(rig: Rig) -> Iterator[Figure]:
    rig.settings["FEWEST_RATE_LIMITS"] = rig.settings["FEWEST_HOLD_SUSPECT_RUNS"] = "1"
    web = rig.product()
    tokens = new_accounts(rig.scaled(200))
    plan = daily_plan("die", detours=40)[:-1]

    async def product() -> Pace:
        return await closed_loop(web, await joined(web.port, tokens, "die"), plan)

    async def baseline(server: Baseline, moves: Plan) -> Pace:
        bots = [Bot() for _ in tokens]
        for bot in bots:
            await bot.socket.open(server.port, "/")
        return await closed_loop(server, bots, moves)

    fewest = load(product())
    stock = load(baseline(rig.baseline("stock"), plan[:40]))
    echo = load(baseline(rig.baseline("echo"), plan))
    for name, pace in {"Fewest": fewest, "stock consumer": stock, "echo": echo}.items():
        yield Figure(f"{name}: moves a second", pace.per_second)
        yield Figure(f"{name}: server CPU a move", pace.cpu_us, "µs")
    yield Figure("moves, against stock", fewest.per_second / stock.per_second, "×", at_least=8)
    yield Figure("CPU a move, against the echo", fewest.cpu_us / echo.cpu_us, "×", at_most=3)
