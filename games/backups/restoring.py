"""Putting a backup in the place of a site's data."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from redis import RedisError

from games.backups import copies, keys, manifest, moving, postgres, schema, sqlite
from games.backups.errors import BackupError
from games.backups.files import put_in_place, whole_file
from games.backups.reading import Backup
from games.backups.writing import save_backup
from games.infra.batching import batches
from games.infra.cache import redis_client


class Outcome(NamedTuple):
    kept: Path | None
    """Where the data that was replaced is now."""
    has_its_key: bool | None
    """Whether the site now has the key of the one that was backed up, if that is known."""


def restore(backup: Backup, *, replace: bool) -> Outcome:
    if connection.vendor == "sqlite" and not backup.database:
        raise BackupError(
            "The backup is of a site on PostgreSQL, and cannot go into SQLite."
            " Set DATABASE_URL to the database to restore it into."
        )
    _require_stopped()
    if _has_data() and not replace:
        raise BackupError(
            "This site already has data. Add --replace to put the backup in its place."
            " What is there now is then kept in the data folder."
        )
    _empty_redis()
    with _key_restored(backup.secret_key):
        if backup.database and connection.vendor == "sqlite":
            kept = _into_sqlite(backup, backup.database)
        else:
            kept = _into_postgres(backup)
    key = backup.secret_key if backup.secret_key and keys.is_generated() else settings.SECRET_KEY
    if backup.contents is None:
        return Outcome(kept, None)
    return Outcome(kept, backup.contents.key_mark == manifest.mark_of(key))


def _require_stopped() -> None:
    is_sqlite = connection.vendor == "sqlite"
    if sqlite.is_in_use(sqlite.site_file()) if is_sqlite else postgres.is_in_use():
        raise BackupError(
            "The site is running, or another program is using its database."
            " Stop every `fewest serve` and `fewest worker` first."
        )


def _has_data() -> bool:
    is_sqlite = connection.vendor == "sqlite"
    return sqlite.has_data(sqlite.site_file()) if is_sqlite else postgres.has_data()


def _empty_redis() -> None:
    """Only the cache and the rank index, in case another program shares the database."""
    if not settings.REDIS_URL:
        return
    client = redis_client()
    try:
        for pattern in (cache.make_key("*"), "ranks:*"):
            for names in batches(list(client.scan_iter(pattern, count=1000)), 1000):
                client.unlink(*names)
    except RedisError as error:
        raise BackupError(
            f"Redis must be emptied of the present data's ranks and pages, but is away: {error}"
        ) from error


@contextmanager
def _key_restored(key: str) -> Iterator[None]:
    """It is written first, and takes the old one's place only if the data has."""
    if not key:
        yield
        return
    with whole_file(keys.key_file()) as draft:
        draft.write_text(key)
        yield


def _into_sqlite(backup: Backup, database: Path) -> Path | None:
    if set(backup.migrations) != schema.known_migrations():
        with keys.using(backup.secret_key):
            _migrate_apart(database)
    kept = _keep_sqlite() if _has_data() else None
    for ending in ("-wal", "-shm", "-journal"):
        sqlite.beside(sqlite.site_file(), ending).unlink(missing_ok=True)
    put_in_place(database, sqlite.site_file())
    return kept


def _migrate_apart(database: Path) -> None:
    """Before it takes the site's place, so that a migration that fails loses nothing."""
    connection.close()
    name, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], database
    try:
        call_command("migrate", verbosity=0)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = name


def _keep_sqlite() -> Path:
    kept = copies.place_for_replaced()
    try:
        save_backup(kept)
    except BackupError:
        # It is damaged, or there is no room for a copy. So the files themselves are moved aside.
        kept = kept.with_suffix(".sqlite3")
        if keys.key_file().exists():
            shutil.copy(keys.key_file(), kept.with_suffix(".secret-key"))
        for ending in ("", "-wal"):
            if (file := sqlite.beside(sqlite.site_file(), ending)).exists():
                shutil.move(file, sqlite.beside(kept, ending))
    return kept


def _into_postgres(backup: Backup) -> Path | None:
    kept = None
    if _has_data():
        save_backup(kept := copies.place_for_replaced())
    with keys.using(backup.secret_key):
        if backup.database:
            moving.copy_to_postgres(backup.database)
        else:
            _read_tables(backup)
    return kept


def _read_tables(backup: Backup) -> None:
    assert backup.archive
    assert backup.contents
    with postgres.emptied(backup.migrations):
        for name, table in backup.contents.tables.items():
            with backup.archive.open(manifest.rows_member(name)) as rows:
                postgres.read_table(name, table.columns, rows)
            for column, last_id in table.last_ids.items():
                postgres.set_last_id(name, column, last_id)
