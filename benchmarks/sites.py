"""Sites with a past and the default settings, served by this checkout or by the first release."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

import httpx

from benchmarks.rig import Rig, cpu_seconds, wait_until_idle
from games.engine.rules import GAMES
from stack.process import Process
from stack.site import CHECKOUT, Web, Worker, environment
from stack.storage import Redis

FIRST_RELEASE = "453be83"

_CATCH_UP = """
import logging
from django.db import connection
from config.celery import app
from games.engine.rules import GAMES
from games.training.actions.stocking import restock
from games.infra.job_runner import run_next_job
from games.infra.jobs import Queue
from games.infra.schedule import periods
from games.management.migrating import migrate
logging.disable(logging.INFO)
migrate()
for name in periods():
    app.tasks[name]()
while sum(map(restock, GAMES.values())) and not {is_brief}:
    pass
while any(map(run_next_job, Queue)):
    pass
if connection.vendor == "postgresql":
    connection.cursor().execute("ANALYZE")
"""


def first_release(rig: Rig) -> Path | None:
    """A copy of its source, or None if this checkout came without its history."""
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        return None
    folder = _folder(rig)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return Path(folder)


class GrownSite:
    """A site with storage of its own."""

    web: Web
    people: dict[str, Any]
    """What `staging.py` printed."""

    def __init__(self, rig: Rig, checkout: Path = CHECKOUT, copy_of: Self | None = None) -> None:
        self.rig, self.checkout = rig, checkout
        self._program = (sys.executable, str(checkout / "manage.py"))
        self.redis = rig.enter_context(Redis()) if rig.postgres else None
        original = copy_of.settings if copy_of else {}
        database = rig.postgres and rig.postgres.new_database(original.get("DATABASE_URL"))
        self.settings: dict[str, str] = {
            "FEWEST_DATA_DIR": _folder(rig),
            "FEWEST_SECRET_KEY": original.get("FEWEST_SECRET_KEY", secrets.token_hex(32)),
            "FEWEST_METRICS_TOKEN": secrets.token_hex(16),
            "DATABASE_URL": database or "",
            "REDIS_URL": self.redis.url if self.redis else "",
            "PYTHONPATH": str(checkout),
        }
        if copy_of:
            self.people = copy_of.people
            folders = (original["FEWEST_DATA_DIR"], self.settings["FEWEST_DATA_DIR"])
            shutil.copytree(*folders, dirs_exist_ok=True)

    def grow(self, players: int, days: int, visitors: int, finishers: int, **games: str) -> Self:
        """Fill it with a demo. Unless told, `finishers` are a command short of today's results."""
        self.fewest("demo", f"--players={players}", f"--days={days}")
        games = {**dict.fromkeys(GAMES, "end"), **games}
        staging = json.dumps({"visitors": visitors, "finishers": finishers, "games": games})
        script = str(Path(__file__).with_name("staging.py"))
        self.people = json.loads(self._run(sys.executable, "-P", script, staging))
        return self

    def catch_up(self) -> Self:
        """Do the background work that a site in use has long since done."""
        self.fewest("shell", "--command", _CATCH_UP.format(is_brief=self.rig.scale < 0.1))
        return self

    def serve(self, *flags: str) -> Self:
        """With a worker, if there is Redis."""
        self.web = Web(self.settings, *flags)
        self.processes = [self.web, *([Worker(self.settings)] if self.redis else [])]
        for process in self.processes:
            process.program = self._program
            self.rig.enter_context(process)
        for process in self.processes:
            wait_until_idle(process)
        return self

    def stop(self) -> None:
        for process in self.processes:
            process.stop()

    def fewest(self, *arguments: str) -> str:
        return self._run(*self._program, *arguments, "--verbosity=0")

    def cpu_seconds(self, *, with_storage: bool) -> float:
        servers: list[Process | None] = [self.web]
        return sum(map(cpu_seconds, servers + [self.rig.postgres, self.redis] * with_storage))

    def longest_collection_ms(self) -> float:
        bearer = {"Authorization": f"Bearer {self.settings['FEWEST_METRICS_TOKEN']}"}
        metrics = httpx.get(f"{self.web.url}/metrics", headers=bearer, trust_env=False).text
        return 1000 * float(metrics.split("\nfewest_longest_collection_seconds")[1].split()[0])

    def _run(self, *command: str) -> str:
        variables = environment({**self.settings, "DJANGO_SETTINGS_MODULE": "config.settings"})
        return subprocess.check_output(command, env=variables, cwd=os.sep, text=True)


def _folder(rig: Rig) -> str:
    return rig.enter_context(tempfile.TemporaryDirectory())
