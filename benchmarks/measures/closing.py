"""A day of Tower closes with 2,000 runs open, on a site with no worker.

Each run has solved eight puzzles. Twenty readers ask for the day's leaderboard as soon as its runs
may be ended, which is three seconds after the close, and a bystander goes on using the site.
"""

import asyncio
import time
from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from benchmarks.bots import new_accounts
from benchmarks.bystander import Bystander, client_of
from benchmarks.rig import Figure, Rig, load
from games.accounts.models import Player
from games.dailies.actions.days import ensure_day, today
from games.dailies.models import Day, PuzzleSet
from games.engine.events import Kind, pack
from games.engine.live import Command
from games.infra.clock import to_ms
from games.runs.actions.settling import GRACE_MS
from games.runs.models import Mode, Run
from solvers.search import best_line

READERS = 20


def leave_runs_open(day: Day) -> None:
    begins_at = day.closes_at - timedelta(hours=1)
    shared = {"game": day.game, "mode": Mode.DAILY, "puzzle_set": day.puzzle_set, "day": day}
    shared |= {"begins_at": begins_at, "closes_at": day.closes_at, "counting": True}
    live = Run(**shared).live()
    for puzzle in day.puzzle_set.puzzles[:8]:
        moves = best_line(live.course.rules.solver.parse(puzzle))
        for kind, move in [(Kind.NEXT, ""), *((Kind.MOVE, move) for move in moves)]:
            live.submit(Command(kind, live.state.seq + 1, move), live.state.at + 900)
    log = pack(live.events, since=to_ms(begins_at))
    Run.objects.bulk_create(
        Run(player=player, log=log, seq=live.state.seq, due_ms=live.due_ms, **shared)
        for player in Player.objects.all()
    )


def measure(rig: Rig) -> Iterator[Figure]:
    web, players = rig.product(worker=False), rig.scaled(2000)
    new_accounts(players)
    day = ensure_day("tower", today("tower").date - timedelta(days=1))
    day.closes_at = timezone.now() + timedelta(seconds=5)
    day.save()
    PuzzleSet.objects.filter(day=day).update(public_at=day.closes_at)
    leave_runs_open(day)
    bystander, closes_at = Bystander(web), day.closes_at.timestamp()

    async def read_when_closed() -> float:
        async with client_of(web) as client:
            await asyncio.sleep(closes_at + GRACE_MS / 1000 + 0.01 - time.time())
            # Pages of different sizes, so that no reader is served from another's.
            route = f"/api/v1/leaderboards/tower/{day.date}?limit="
            pages = await asyncio.gather(*(client.get(f"{route}{n + 1}") for n in range(READERS)))
        assert {page.json()["count"] for page in pages} == {players}
        return time.time() - closes_at

    seconds = load(bystander.during(read_when_closed))
    yield Figure("from the close until every reader has it whole", seconds, "s", at_most=10)
    yield from bystander.figures()
