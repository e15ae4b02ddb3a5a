"""`serve` in a child process, so that broken code ends the child and not the watching."""

import os
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, execute_from_command_line
from watchfiles import Change, PythonFilter, run_process

from config.serving import network

_HOST = "127.0.0.1"  # A traceback page shows source and settings, so nobody else may reach it.
_CODE = Path(__file__).resolve().parents[3]
_PACKAGES = ("config", "frontend", "games", "solvers")


class Command(BaseCommand):
    help = "Serve to this machine only, with tracebacks, following every change to the source."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port.")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        # Settled here, so that a port in use ends the command and a free one outlasts restarts.
        with network.listen(_HOST, port) as listener:
            port = listener.getsockname()[1]
        os.environ["FEWEST_DEBUG"] = "1"
        with suppress(KeyboardInterrupt):
            run_process(
                *(_CODE / package for package in _PACKAGES),
                target=_serve,
                args=(port,),
                watch_filter=_NeedsRestart(),
                callback=self._announce,
            )

    def _announce(self, changes: set[tuple[Change, str]]) -> None:
        names = sorted({os.path.relpath(path, _CODE) for _, path in changes})
        self.stdout.write(f"Restarting for {', '.join(names)}")
        self.stdout.flush()


class _NeedsRestart(PythonFilter):
    def __call__(self, change: Change, path: str) -> bool:
        # The settings look for these folders only once, at the start.
        is_new_folder = change is Change.added and Path(path).name in ("static", "templates")
        return is_new_folder or super().__call__(change, path)


def _serve(port: int) -> None:
    if sys.platform != "win32":
        # The watcher passes Ctrl-C on. Hearing the terminal's too, uvicorn would not tidy up.
        os.setsid()
    with suppress(KeyboardInterrupt):
        execute_from_command_line(["fewest", "serve", "--host", _HOST, "--port", str(port)])
