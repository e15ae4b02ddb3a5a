"""This machine's clock, against those of the site's other parts. No time server is asked."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max
from django.utils import timezone
from redis import RedisError

from config.doctor import database, proxy
from config.doctor.findings import Finding, broken, ok, skipped, warning
from games.accounts.models import Player
from games.infra.cache import redis_client

_WARNING_SECONDS = 2
_BROKEN_SECONDS = 30  # An authenticator app's code lasts no longer.
_MINUTE = "%Y-%m-%d %H:%M"
_ADVICE = "Turn on time synchronisation on every machine, as with `timedatectl set-ntp true`."


def against_database() -> Iterator[Finding]:
    if connection.vendor == "sqlite":
        yield _against_stored_times()
        return
    try:
        with connection.cursor() as cursor:
            query = "SELECT clock_timestamp()"
            yield _compare("PostgreSQL", lambda: cursor.execute(query).fetchone()[0].timestamp())
    except DatabaseError:
        yield skipped("It cannot be compared with the database's, which is away.")


def against_redis() -> Iterator[Finding]:
    def read() -> float:
        seconds, microseconds = redis_client().time()
        return float(seconds + microseconds / 1e6)

    if settings.REDIS_URL:
        with suppress(RedisError):
            yield _compare("Redis", read)


def against_public_url() -> Iterator[Finding]:
    def read() -> float:
        return parsedate_to_datetime(proxy.ask_site(client).headers["Date"]).timestamp()

    if settings.FEWEST_PUBLIC_URL:
        with suppress(httpx.HTTPError, KeyError, ValueError), proxy.new_client() as client:
            # The header has whole seconds, and a server renews it about once a second.
            yield _compare("the public URL", read, lag=2)


def _compare(other: str, read: Callable[[], float], lag: float = 0) -> Finding:
    """Only what a slow answer cannot explain counts as a difference."""
    before, theirs, after = time.time(), read(), time.time()
    ahead, behind = before - (theirs + lag), theirs - after
    if (gap := max(ahead, behind)) < _WARNING_SECONDS:
        return ok(f"It agrees with {other}.")
    finding = warning if gap < _BROKEN_SECONDS else broken
    return finding(f"It is {gap:,.0f} s {'ahead of' if ahead > 0 else 'behind'} {other}.", _ADVICE)


def _against_stored_times() -> Finding:
    """SQLite has no clock of its own, but nothing in it should come from the future."""
    says = f"It says {timezone.localtime():{_MINUTE}}"
    if database.is_ready():
        migrated = MigrationRecorder(connection).migration_qs.aggregate(at=Max("applied"))["at"]
        joined = Player.objects.order_by("-pk").values_list("created_at", flat=True)[:1]
        latest = timezone.localtime(max([migrated, *joined]))
        if (latest - timezone.now()).total_seconds() > _BROKEN_SECONDS:
            return warning(f"{says}, but the database has rows of {latest:{_MINUTE}}.", _ADVICE)
    return ok(f"{says}, and days turn at midnight in {settings.TIME_ZONE}.")
