"""Lets a command work on an empty database, even if others start at the same moment."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

_ADVISORY_LOCK = 0x666577657374  # "fewest"
_PATIENCE_SECONDS = 3600


def migrate() -> None:
    if connection.vendor == "sqlite":
        # It holds sessions and the coming days' puzzles, and the host's folder may be open to all.
        with suppress(OSError):
            Path(connection.settings_dict["NAME"]).touch(0o600, exist_ok=False)
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        where = "DATABASE_URL" if connection.vendor == "postgresql" else "FEWEST_DATA_DIR"
        raise CommandError(f"Cannot open the database that {where} leads to: {error}") from error
    with _one_at_a_time():
        call_command("migrate", verbosity=0)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # A second SQLite file serves as a lock that works on every system and dies with its holder.
        with closing(
            sqlite3.connect(settings.DATA_DIR / "migrate.lock", _PATIENCE_SECONDS)
        ) as lock:
            lock.execute("BEGIN IMMEDIATE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
