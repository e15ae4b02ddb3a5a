import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.db import close_old_connections
from django.utils import translation

from games.infra.threads import RequestThreads

P = ParamSpec("P")
T = TypeVar("T")

_threads = RequestThreads(4, "fewest-socket")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Use the database from a socket. Channels' wrapper would run all calls on one thread."""
    language = translation.get_language()

    def call() -> T:
        try:
            with translation.override(language):
                return function(*args, **kwargs)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, call)
