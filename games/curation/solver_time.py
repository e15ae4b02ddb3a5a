"""A bound on how long one league owner can keep the solver busy in a day."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.cache import cache

from games.accounts.models import Player
from games.errors import TooManyError

SECONDS_A_DAY = 300
_DAY = 24 * 60 * 60


@contextmanager
def solver_time(owner: Player) -> Iterator[None]:
    """Count the block's time against the owner's. Raises TooManyError once that is spent."""
    day, seconds_gone = divmod(int(time.time()), _DAY)
    key = f"solver-ms:{owner.pk}:{day}"
    if settings.FEWEST_RATE_LIMITS and cache.get(key, 0) >= SECONDS_A_DAY * 1000:
        wait = _DAY - seconds_gone
        raise TooManyError(
            f"You have used today’s {SECONDS_A_DAY // 60} minutes of making and solving puzzles. "
            f"There is more in {wait // 3600 + 1} h.",
            wait,
        )
    began = time.monotonic()
    try:
        yield
    finally:
        cache.add(key, 0, _DAY)
        with suppress(ValueError):  # The count was lost between the two steps.
            cache.incr(key, round((time.monotonic() - began) * 1000))
