"""Declaring a task together with how often it is due. A task must be safe to repeat or miss."""

import logging
import time
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, TypeAlias

from celery import shared_task
from django.core.cache import cache
from django.db import InterfaceError, OperationalError

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)

Work: TypeAlias = Callable[[], int]

_periods: dict[str, int] = {}


def periods() -> dict[str, int]:
    """Seconds between turns, by task name."""
    return _periods


def every(seconds: int) -> Callable[[Work], "Task[[], None]"]:
    """Make a scheduled task of a function that returns how many things it dealt with."""

    def declare(work: Work) -> "Task[[], None]":
        # Queued messages hold this name, so it stays when a task moves from feature to feature.
        module = "games.tasks" if work.__module__.startswith("games.") else work.__module__
        name = f"{module}.{work.__name__}"

        @wraps(work)
        def task() -> None:
            try:
                count = work()
            except (InterfaceError, OperationalError) as error:
                logger.warning("%s waits for its next turn: %s", work.__name__, error)
                return
            if count:
                logger.info("%s: %d", work.__name__, count)
            cache.set(f"task-done:{name}", time.time(), None)

        _periods[name] = seconds
        return shared_task(name=name)(task)

    return declare


def task_ages() -> dict[str, float]:
    """Seconds since each task last finished, in any process. Infinite if that is not known."""
    return {name: _age(f"task-done:{name}") for name in periods()}


def _age(key: str) -> float:
    done_at: float = cache.get(key, float("-inf"))
    now = time.time()
    if done_at > now:
        # The clock has stepped back. Counting from now on still shows a task that has stopped.
        done_at = now
        cache.set(key, done_at, None)
    return now - done_at
