"""Where sets are built. A web process does it in a helper process, because a search on one of its
own threads would compete for the interpreter with the loop that times moves.
"""

import gettext
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import ParamSpec, TypeVar

from django.utils.translation import get_language, to_locale

from games.infra.orphans import when_orphaned
from games.infra.threads import leave_pool
from solvers.language import translate_with

P = ParamSpec("P")
T = TypeVar("T")


class SetBuilder:
    def __init__(self) -> None:
        self._helper: ProcessPoolExecutor | None = None

    def use_helper_process(self) -> None:
        """Search in a helper process from now on. It starts when it is first needed."""
        spawn = multiprocessing.get_context("spawn")
        self._helper = None
        with suppress(OSError, NotImplementedError):  # Some hosts allow no semaphores.
            self._helper = ProcessPoolExecutor(1, spawn, initializer=_follow_parent)

    def close(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            helper.shutdown()

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call `job`, which is a module's function that needs no Django, and wait for it."""
        if helper := self._helper:
            locale = to_locale(get_language() or "en")
            try:
                building = helper.submit(_in_locale, locale, partial(job, *args, **kwargs))
                leave_pool()
                return building.result()
            except (BrokenExecutor, OSError):
                # The helper was killed, or could not start. The next call tries a new one.
                self.use_helper_process()
        return job(*args, **kwargs)


def _in_locale(locale: str, job: Callable[[], T]) -> T:
    """Django is not set up in the helper, so it reads the caller's catalogue itself."""
    folder = str(files("frontend") / "locale")
    previous = translate_with(gettext.translation("django", folder, [locale], fallback=True))
    try:
        return job()
    finally:
        translate_with(previous)


def _follow_parent() -> None:
    """Stop with the web process, even if that is killed, and not at the terminal's Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    when_orphaned(lambda: os._exit(0))


set_builder = SetBuilder()
