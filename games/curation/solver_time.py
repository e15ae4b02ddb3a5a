"""A bound on how long one league owner can keep the solver busy in a day."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.errors import TooManyError
from games.infra.threads import leave_pool

SECONDS_A_DAY = 300
_DAY = 24 * 60 * 60

_turns: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()


@contextmanager
def solver_time(owner: Player) -> Iterator[None]:
    """Count the block's time against the owner's. Raises TooManyError once that is spent.

    An owner's blocks take turns in each process. Otherwise many requests at once would all pass
    the check before any was counted, and fill the set builder's queue.
    """
    turn = _turns.setdefault(owner.pk, threading.RLock())
    if not turn.acquire(blocking=False):
        leave_pool()
        turn.acquire()
    try:
        with _counted(owner):
            yield
    finally:
        turn.release()


@contextmanager
def _counted(owner: Player) -> Iterator[None]:
    day, seconds_gone = divmod(int(time.time()), _DAY)
    key = f"solver-ms:{owner.pk}:{day}"
    if settings.FEWEST_RATE_LIMITS and cache.get(key, 0) >= SECONDS_A_DAY * 1000:
        wait = _DAY - seconds_gone
        minutes = int(SECONDS_A_DAY / 60)
        message = ngettext(
            "You have used today’s %(count)s minute of making and solving puzzles. "
            "There is more in %(hours)s h.",
            "You have used today’s %(count)s minutes of making and solving puzzles. "
            "There is more in %(hours)s h.",
            minutes,
        )
        raise TooManyError(message % {"count": minutes, "hours": wait // 3600 + 1}, wait)
    began = time.monotonic()
    try:
        yield
    finally:
        cache.add(key, 0, _DAY)
        with suppress(ValueError):  # The count was lost between the two steps.
            cache.incr(key, round((time.monotonic() - began) * 1000))
