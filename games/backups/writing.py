"""Making a backup."""

import io
import sqlite3
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.backups import keys, manifest, postgres, schema, sqlite
from games.backups.errors import BackupError
from games.backups.files import scratch_folder, whole_file


def save_backup(path: Path) -> None:
    if path.exists() and not _can_be_replaced(path):
        raise BackupError(f"{path} exists and is not a backup, so it is left alone.")
    with whole_file(path.resolve()) as draft, draft.open("wb") as file:
        write_backup(file, scratch=path.resolve().parent)


def write_backup(file: IO[bytes], scratch: Path) -> None:
    """The file may be a pipe. SQLite is first copied into the scratch folder."""
    _require_a_site()
    made_at = timezone.now()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        if connection.vendor == "sqlite":
            migrations, tables = _add_sqlite(archive, scratch), {}
        else:
            with postgres.one_instant():
                migrations = schema.applied_migrations()
                tables = {table: _add_table(archive, table) for table in postgres.own_tables()}
            if migrations != schema.applied_migrations():
                raise BackupError("The database was migrated during the backup. Make it again.")
        if keys.is_generated():
            archive.writestr(manifest.SECRET_KEY, settings.SECRET_KEY)
        contents = manifest.Manifest(
            version=manifest.VERSION,
            made_at=made_at,
            storage="sqlite" if connection.vendor == "sqlite" else "postgresql",
            migrations=sorted(migrations),
            key_mark=manifest.mark_of(settings.SECRET_KEY),
            tables=tables,
        )
        # It comes last, so that what a failure leaves in a pipe cannot pass for a backup.
        archive.writestr(manifest.MANIFEST, msgspec.json.format(msgspec.json.encode(contents)))


def _can_be_replaced(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with ZipFile(path) as archive:
            return manifest.MANIFEST in archive.namelist()
    except BadZipFile:
        return path.stat().st_size == 0


def _require_a_site() -> None:
    """With the wrong settings, a nightly backup would otherwise succeed and hold nothing."""
    if connection.vendor != "sqlite":
        if not schema.applied_migrations():
            raise BackupError("There is no site to back up in the database at DATABASE_URL.")
        return
    file = sqlite.site_file()
    try:
        if not (file.exists() and sqlite.migrations_in(file)):
            raise BackupError(
                f"There is no site to back up in {file.parent}. Give this command the site's"
                " FEWEST_DATA_DIR or DATABASE_URL."
            )
    except sqlite3.Error as error:
        raise BackupError(f"Cannot read {file}: {error}.") from error


def _add_sqlite(archive: ZipFile, scratch: Path) -> set[tuple[str, str]]:
    with scratch_folder(scratch) as folder:
        copy = folder / manifest.DATABASE
        copy.touch(0o600)
        sqlite.snapshot(sqlite.site_file(), copy)
        archive.write(copy, manifest.DATABASE)
        return sqlite.migrations_in(copy)


def _add_table(archive: ZipFile, table: str) -> manifest.Table:
    columns = postgres.columns_of(table)
    member = archive.open(manifest.rows_member(table), "w", force_zip64=True)
    with io.BufferedWriter(member) as file:
        postgres.write_table(table, columns, file)
    return manifest.Table(columns, postgres.last_ids(table))
