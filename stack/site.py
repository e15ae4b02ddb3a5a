"""This checkout's own processes."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from stack.process import Process, free_port

CHECKOUT = Path(__file__).resolve().parent.parent
FEWEST = (sys.executable, str(CHECKOUT / "manage.py"))


def environment(settings: Mapping[str, str]) -> dict[str, str]:
    """This process's environment, with the given settings in place of any real site's."""
    own = ("FEWEST_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PROMETHEUS_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return {**inherited, **settings}


class SiteProcess(Process):
    program: tuple[str, ...] = FEWEST

    def __init__(self, settings: Mapping[str, str]) -> None:
        self.settings = settings

    def options(self) -> dict[str, Any]:
        return {"env": environment({"FEWEST_DATA_DIR": str(self.folder), **self.settings})}


class Web(SiteProcess):
    def __init__(self, settings: Mapping[str, str], *flags: str, port: int | None = None) -> None:
        super().__init__(settings)
        self.flags = flags
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        return [*self.program, "serve", "--port", str(self.port), *self.flags]

    def is_ready(self) -> bool:
        return "Fewest is at" in self.log


class Worker(SiteProcess):
    def command(self) -> list[str]:
        return [*self.program, "worker"]

    def is_ready(self) -> bool:
        return " ready." in self.log
