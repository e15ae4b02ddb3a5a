"""Where sets are searched for. A web process sends that work to a helper process, because a
search on one of its threads would keep taking the interpreter from the loop that times moves.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import ParamSpec, TypeVar

from games.orphans import when_orphaned

P = ParamSpec("P")
T = TypeVar("T")


class Workshop:
    def __init__(self) -> None:
        self._helper: ProcessPoolExecutor | None = None

    def move_out(self) -> None:
        """Use a helper from now on. It starts with its first job."""
        spawn = multiprocessing.get_context("spawn")
        self._helper = None
        with suppress(OSError, NotImplementedError):  # Some hosts allow no semaphores.
            self._helper = ProcessPoolExecutor(1, spawn, initializer=_follow_parent)

    def close(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            helper.shutdown()

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The job is a module's function that needs no Django."""
        if helper := self._helper:
            try:
                return helper.submit(job, *args, **kwargs).result()
            except (BrokenExecutor, OSError):
                self.move_out()  # It was killed, or could not start. The next job tries another.
        return job(*args, **kwargs)


def _follow_parent() -> None:
    """Stop with the web process, even if that is killed, and not at the terminal's Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    when_orphaned(lambda: os._exit(0))


workshop = Workshop()
