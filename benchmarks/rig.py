"""The servers under measurement, started as a user starts them."""

import asyncio
import gc
import logging
import os
import shutil
import socket
import sqlite3
import sys
import tempfile
import time
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import psutil
import uvloop

from stack.process import Process, free_port
from stack.site import CHECKOUT, SiteProcess, Web, Worker
from stack.storage import Postgres, Redis

T = TypeVar("T")

STOCKED_SITE = "BENCHMARK_STOCKED_SITE"
"""This variable may name a file in which measures on SQLite share one site's start-up work."""

_RESTOCKS_TO_FILL_TRAINING = 30
_LONGEST_LOAD_SECONDS = 600


class Figure(NamedTuple):
    what: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        verdict = ""
        if self.at_least is not None:
            verdict = f"≥ {self.at_least:,}: {'met' if self.value >= self.at_least else 'MISSED'}"
        if self.at_most is not None:
            verdict = f"≤ {self.at_most:,}: {'met' if self.value <= self.at_most else 'MISSED'}"
        return f"{self.what:<62} {value:>8} {self.unit:<6} {verdict}".rstrip()


class Baseline(SiteProcess):
    def __init__(self, name: str, settings: Mapping[str, str]) -> None:
        super().__init__({**settings, "PYTHONPATH": str(CHECKOUT)})
        self.name = name
        self.port = free_port()

    def command(self) -> list[str]:
        flags = f"--port {self.port} --ws websockets-sansio --lifespan off --log-level warning"
        application = f"benchmarks.baselines.{self.name}:application"
        return [sys.executable, "-m", "uvicorn", application, *flags.split()]

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Rig(ExitStack):
    """An empty site's storage. Entering it also points this process's Django settings there."""

    def __init__(self, storage: str, scale: float) -> None:
        super().__init__()
        self.storage = storage
        self.scale = scale
        self.postgres: Postgres | None = None

    def __enter__(self) -> "Rig":
        self.settings = {
            "FEWEST_DATA_DIR": self.enter_context(tempfile.TemporaryDirectory()),
            "FEWEST_RATE_LIMITS": "0",
            "FEWEST_HOLD_SUSPECT_RUNS": "0",
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        if self.storage == "postgres":
            self.postgres = self.enter_context(Postgres())
            self.settings["DATABASE_URL"] = self.postgres.new_database()
            self.settings["REDIS_URL"] = self.enter_context(Redis()).url
        os.environ.update(self.settings, DJANGO_SETTINGS_MODULE="config.settings")
        return self

    def scaled(self, count: int) -> int:
        return max(2, round(count * self.scale))

    def product(self, *, worker: bool = True) -> Web:
        """One web process, with a worker if there is Redis, once its start-up work is done."""
        kept = os.environ.get(STOCKED_SITE)
        database = Path(self.settings["FEWEST_DATA_DIR"]) / "fewest.sqlite3"
        if kept and not self.postgres and not database.exists():
            _start_from(Path(kept), database)
        _do_start_up_work(self.scaled(_RESTOCKS_TO_FILL_TRAINING))
        processes: list[Process] = [web := self.enter_context(Web(self.settings))]
        if self.postgres and worker:
            processes.append(self.enter_context(Worker(self.settings)))
        for process in processes:
            wait_until_idle(process)
        return web

    def baseline(self, name: str) -> Baseline:
        database_url = self.postgres.new_database() if self.postgres else ""
        return self.enter_context(Baseline(name, {"DATABASE_URL": database_url}))


def load(coroutine: Coroutine[Any, Any, T]) -> T:
    gc.disable()  # A pause of the load's own would be counted as the server's delay.
    try:
        return uvloop.run(asyncio.wait_for(coroutine, _LONGEST_LOAD_SECONDS))
    finally:
        gc.enable()


def cpu_seconds(server: Process | None) -> float:
    """What the server and its children have used so far."""
    if server is None:
        return 0
    process = psutil.Process(server.child.pid)
    while True:
        # PostgreSQL's helpers come and go, and one may leave while it is being counted.
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            return sum(sum(each.cpu_times()[:4]) for each in family)
        if not server.running:
            raise RuntimeError(f"{type(server).__name__} has ended:\n{server.log}")


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def _start_from(kept: Path, database: Path) -> None:
    if kept.exists():
        shutil.copy(kept, database)
    else:
        _do_start_up_work(_RESTOCKS_TO_FILL_TRAINING)
        with closing(sqlite3.connect(database)) as stocked:
            stocked.execute("VACUUM INTO ?", [str(kept)])


def _do_start_up_work(restocks: int) -> None:
    """A new site would spend its first minute stocking sets, in the middle of the measurement."""
    from games.dailies import tasks
    from games.dailies.models import Purpose, PuzzleSet
    from games.engine.rules import GAMES
    from games.management.migrating import migrate
    from games.training.actions.stocking import restock

    logging.disable(logging.INFO)
    migrate()
    tasks.build_days()
    while PuzzleSet.objects.filter(purpose=Purpose.SPARE).count() < tasks.SPARE_SETS * len(GAMES):
        tasks.stock_spare_sets()
    for rules in GAMES.values():
        for _ in range(restocks):
            restock(rules)


def wait_until_idle(server: Process, seconds: float = 1) -> None:
    """Until it has done next to nothing for that long."""
    for _ in range(60):
        before = cpu_seconds(server)
        time.sleep(seconds)
        if cpu_seconds(server) - before < 0.05:
            return
