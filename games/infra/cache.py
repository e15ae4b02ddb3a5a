"""Redis holds only what can be rebuilt, so nothing waits long for it or fails without it."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import redis
from django.conf import settings
from django.core.cache import cache as default_cache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 2
_REST_SECONDS = 1
_LOCK_POLL_SECONDS = 0.05


class _RestingPool(redis.ConnectionPool):
    """Fails at once for a moment after a failure, so that callers do not each wait it out."""

    _rest_until = 0.0

    def get_connection(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() < self._rest_until:
            raise redis.ConnectionError("Redis was away a moment ago.")
        started = time.monotonic()
        try:
            return super().get_connection(*args, **kwargs)
        except redis.RedisError as error:
            logger.warning("Redis is away: %s", error)
            # A failure that took long to show is costly to repeat, so the pause grows with it.
            waited = time.monotonic() - started
            self._rest_until = time.monotonic() + _REST_SECONDS + 4 * waited
            raise


@cache
def redis_client() -> redis.Redis:
    """The process's one client, for any thread. Its calls raise RedisError during an outage."""
    pool = _RestingPool.from_url(
        settings.REDIS_URL, socket_timeout=_TIMEOUT_SECONDS, socket_connect_timeout=_TIMEOUT_SECONDS
    )
    return redis.Redis(connection_pool=pool)


class LocalCache(LocMemCache):
    def __init__(self, name: str, params: dict[str, Any]) -> None:
        # The stock 300 entries would let leaderboard pages push out the counts behind the limits.
        super().__init__(name, {**params, "OPTIONS": {"MAX_ENTRIES": 5000}})


class _Client(RedisCacheClient):
    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return redis_client()


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except redis.RedisError:
            return getattr(self.local, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """Redis, or while that is away, this process's own memory."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _Client
        self.local = LocalCache(server, params)

    add = _or_local("add")
    clear = _or_local("clear")
    delete = _or_local("delete")
    delete_many = _or_local("delete_many")
    get = _or_local("get")
    get_many = _or_local("get_many")
    has_key = _or_local("has_key")
    incr = _or_local("incr")
    set = _or_local("set")
    set_many = _or_local("set_many")
    touch = _or_local("touch")


@contextmanager
def shared_lock(name: str, seconds: int) -> Iterator[None]:
    """Take turns with other processes, to save doing work twice.

    Correctness must not rest on it: nobody waits longer than `seconds`, and while Redis is away it
    holds only within this process.
    """
    key = f"lock:{name}"
    # The key expires by the time of day, so it outstays its time if the clock steps back.
    give_up = time.monotonic() + seconds
    while not default_cache.add(key, True, seconds) and time.monotonic() < give_up:
        time.sleep(_LOCK_POLL_SECONDS)
    try:
        yield
    finally:
        default_cache.delete(key)
