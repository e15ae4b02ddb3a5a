"""Telling a Redis that cannot serve the site from one that is only away."""

import logging
import ssl
from urllib.parse import urlsplit

import redis
from django.conf import settings
from django.core.management import CommandError
from redis.exceptions import AskError, ClusterCrossSlotError, ClusterDownError

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 2
_CLUSTER = (
    "is in cluster mode, where Celery and the rank index cannot work: their commands span several"
    " keys. Use a Redis with cluster mode off."
)


def require_fit_redis() -> None:
    """Stop a start-up that waiting would not help. A site runs on while its Redis is away."""
    try:
        if settings.REDIS_URL and (reason := why_unfit(settings.REDIS_URL)):
            raise CommandError(reason)
    except redis.RedisError as error:
        logger.warning("Redis is away: %s", error)


def why_unfit(url: str) -> str | None:
    """What is wrong and what to do, or None if all is well. Raises RedisError if it is away."""
    try:
        with redis.Redis.from_url(
            url, socket_timeout=_TIMEOUT_SECONDS, socket_connect_timeout=_TIMEOUT_SECONDS
        ) as client:
            # A cluster refuses keys of different slots. INFO would say so too, but may be barred.
            client.exists("fewest:one", "fewest:another")
    except redis.RedisError as error:
        if "DB index is out of range" in str(error):
            # Valkey says this in cluster mode too, where another number would not help.
            first = urlsplit(url)._replace(path="/0").geturl()
            return why_unfit(first) or "The Redis at REDIS_URL has no database of that number."
        if reason := _lasting_cause(error):
            return f"The Redis at REDIS_URL {reason}"
        raise
    return None


def _lasting_cause(error: redis.RedisError) -> str | None:
    if isinstance(error, AskError | ClusterCrossSlotError | ClusterDownError):
        return _CLUSTER
    if isinstance(error, redis.AuthenticationError):
        return "refuses its user name or password."
    if "not allowed in cluster mode" in str(error):
        return _CLUSTER
    return _tls_cause(error.__context__)


def _tls_cause(error: BaseException | None) -> str | None:
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"has a certificate that is refused: {error.verify_message.rstrip('.')}. It must be in"
            " date and name the URL's host. For a private CA, add ?ssl_ca_certs=/path/to/ca.pem."
        )
    reason = (error.reason or "") if isinstance(error, ssl.SSLError) else ""
    if "ALERT" in reason and ("CERTIFICATE" in reason or "UNKNOWN_CA" in reason):
        return (
            f"wants a client certificate that it trusts ({reason})."
            " Give one in the options ssl_certfile and ssl_keyfile."
        )
    if reason == "WRONG_VERSION_NUMBER":
        return "does not speak TLS on that port. Use its TLS port, or redis://."
    return None
