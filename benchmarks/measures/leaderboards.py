"""Reading a day's leaderboard of 1,000,000 players beside one of 10,000, and loading it."""

import json
import os
import resource
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

import httpx

from benchmarks.rig import Figure, Rig, cpu_seconds
from stack.site import CHECKOUT, FEWEST, Web, environment
from stack.storage import Redis

SIZES = (10_000, 1_000_000)
ROUNDS = 40


def introduce_player() -> None:
    """Print a token for the player whom SQL finds hardest to rank, and the way to their page.

    That is the slowest of those with the commonest score, who is somewhere near the middle.
    """
    from games.accounts.actions.credentials import issue_token
    from games.accounts.models import Player
    from games.engine.rules import GAMES
    from games.infra.job_runner import run_next_job
    from games.infra.jobs import Queue
    from games.leaderboards.actions.settling import settled_leaderboard
    from games.leaderboards.models import ScoreCount
    from games.leaderboards.paging import cursor
    from games.leaderboards.rank_index import rank_index
    from games.leaderboards.scoring import Place, sort_key

    while run_next_job(Queue.STANDINGS):
        pass  # The server would otherwise be seating the players while it is measured.
    boards = {board.name: board for board in (settled_leaderboard(game, "today") for game in GAMES)}
    crowded = ScoreCount.objects.filter(board__in=boards).latest("players")
    board = boards[crowded.board]
    started = time.process_time()
    if index := rank_index():
        index.rebuild(board.name)
    (row,) = board.page_before(Place(sort_key(crowded.merit - 1, 0), 0), limit=1).rows
    facts = {
        "route": f"/api/v1/leaderboards/{board.name}",
        "after": cursor(row.place),
        "token": issue_token(Player.objects.get(pk=row.place.player_id)),
        "rebuild_seconds": time.process_time() - started,
    }
    print(json.dumps(facts))


class DemoSite:
    """A site of its own, with storage of its own, filled by `fewest demo`."""

    def __init__(self, rig: Rig, players: int) -> None:
        self.players = players
        self._postgres = rig.postgres
        self._redis = rig.enter_context(Redis()) if rig.postgres else None
        self._settings = {
            **rig.settings,
            "FEWEST_DATA_DIR": rig.enter_context(tempfile.TemporaryDirectory()),
            "DATABASE_URL": rig.postgres.new_database() if rig.postgres else "",
            "REDIS_URL": self._redis.url if self._redis else "",
        }
        wall, cpu = time.perf_counter(), self._loading_cpu_seconds()
        self._fewest("demo", f"--players={players}", "--days=1")
        self.load_seconds = time.perf_counter() - wall
        self.load_cpu_seconds = self._loading_cpu_seconds() - cpu

    def serve(self, rig: Rig) -> None:
        script = f"from {__name__} import introduce_player; introduce_player()"
        self.facts = json.loads(self._fewest("shell", "--command", script))
        self._web = rig.enter_context(Web(self._settings))
        self._http = rig.enter_context(httpx.Client(base_url=self._web.url, timeout=120))
        self._http.headers["Authorization"] = f"Bearer {self.facts['token']}"
        self.wall_ms: defaultdict[str, list[float]] = defaultdict(list)
        self.cpu_ms: defaultdict[str, float] = defaultdict(float)

    def reads(self) -> dict[str, str]:
        route = self.facts["route"]
        return {
            "top page": route,
            "middle page": f"{route}?after={self.facts['after']}",
            "one rank": f"{route}/me",
        }

    def read(self, what: str) -> None:
        cpu, began = self._serving_cpu_seconds(), time.perf_counter()
        self._http.get(self.reads()[what]).raise_for_status()
        self.wall_ms[what].append(1000 * (time.perf_counter() - began))
        self.cpu_ms[what] += 1000 * (self._serving_cpu_seconds() - cpu)

    def _fewest(self, *arguments: str) -> str:
        command = [*FEWEST, *arguments, "--verbosity=0"]
        return subprocess.check_output(
            command, env=environment(self._settings), cwd=CHECKOUT, text=True
        )

    def _loading_cpu_seconds(self) -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) + cpu_seconds(self._postgres)

    def _serving_cpu_seconds(self) -> float:
        return sum(map(cpu_seconds, (self._web, self._postgres, self._redis)))


def measure(rig: Rig) -> Iterator[Figure]:
    from games.leaderboards.top_pages import KEPT_SECONDS

    # Squared, so that a small scale is a quick check and not a long load.
    small, large = sites = [DemoSite(rig, rig.scaled(rig.scaled(size))) for size in SIZES]
    target = 300 if rig.postgres else None
    yield Figure(f"demo of {large.players:,}: time", large.load_seconds, "s", at_most=target)
    yield Figure(f"demo of {large.players:,}: CPU", large.load_cpu_seconds, "s")
    yield Figure("load average over its last five minutes", os.getloadavg()[1])
    for site in sites:
        site.serve(rig)
    if rig.postgres:
        yield Figure("building its rank index: CPU", large.facts["rebuild_seconds"], "s")

    # The sites take turns, so that whatever else the machine does falls on both alike.
    rounds = rig.scaled(ROUNDS)
    for number in range(rounds + 1):
        for what in small.reads():
            for site in sites:
                site.read(what)
        for site in sites if number == 0 else ():
            site.wall_ms.clear()
            site.cpu_ms.clear()
        time.sleep(KEPT_SECONDS)  # So that every top page is read afresh.

    yield Figure("load average while reading", os.getloadavg()[0])
    for what in small.reads():
        few, many = (median(site.wall_ms[what]) for site in sites)
        yield Figure(f"{what} of {small.players:,}: median", few, "ms")
        target = None if rig.postgres else 100
        yield Figure(f"{what} of {large.players:,}: median", many, "ms", at_most=target)
        yield Figure(
            f"{what}, large against small", many / few, "×", at_most=2 if rig.postgres else None
        )
        for site in sites:
            yield Figure(f"{what} of {site.players:,}: mean CPU", site.cpu_ms[what] / rounds, "ms")
