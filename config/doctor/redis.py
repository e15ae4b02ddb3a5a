from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from redis import RedisError, ResponseError

from config.backends.redis.checks import why_unfit
from config.doctor.findings import Finding, broken, ok, skipped, warning
from games.infra.cache import redis_client

_FULL = 0.9


def check() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield skipped("There is no REDIS_URL, which a site of one process does not need.")
        return
    try:
        if reason := why_unfit(settings.REDIS_URL):
            yield broken(reason, "Until that is mended, no web process or worker starts.")
        else:
            yield from list(_faults()) or [ok("It answers.")]
    except RedisError as error:
        yield broken(
            f"Redis cannot be used: {error}",
            "Start Redis, or correct REDIS_URL. It begins with rediss:// if the server uses TLS.",
        )


def is_ready() -> bool:
    try:
        return bool(settings.REDIS_URL and redis_client().ping())
    except RedisError:
        return False


def _faults() -> Iterator[Finding]:
    with suppress(ResponseError):  # Some hosting services withhold this command.
        info = redis_client().info()
        if info.get("role") == "slave":
            yield broken("This Redis is a replica.", "Point REDIS_URL at the primary.")
        if info.get("maxmemory") and info["used_memory"] > info["maxmemory"] * _FULL:
            yield warning(
                f"It uses {info['used_memory_human']} of its {info['maxmemory_human']}.",
                "Raise maxmemory.",
            )
