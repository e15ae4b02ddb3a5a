"""Limits on what one address may do, set well above a school class that shares one."""

import logging
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from redis import RedisError

from games.errors import TooManyError

logger = logging.getLogger(__name__)


class Limit(NamedTuple):
    what: str
    most: int
    seconds: int

    def spend(self, request: HttpRequest) -> None:
        """Count one use by the request's address. Raises TooManyError past the limit."""
        if not settings.FEWEST_RATE_LIMITS:
            return
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"limit:{self.what.replace(' ', '-')}:{request.META.get('REMOTE_ADDR')}:{window}"
        try:
            cache.add(key, 0, self.seconds * 2)
            used = cache.incr(key)
        except (RedisError, ValueError) as error:
            logger.warning("Limits are not being counted: %r", error)
            return
        if used > self.most:
            wait = self.seconds - elapsed
            raise TooManyError(
                f"Too many {self.what} from your address. Try again in {wait} s.", wait
            )


NEW_PLAYERS = Limit("new players", most=1000, seconds=600)
NEW_RUNS = Limit("new runs", most=3000, seconds=600)
SIGN_INS = Limit("sign-in attempts", most=1000, seconds=600)
