"""Opening a backup. All of it is checked before anything is restored."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec

from games.backups import manifest, schema, sqlite
from games.backups.errors import BackupError
from games.backups.files import require_room

_ZIP_MAGIC = b"PK\x03\x04"
_PG_DUMP_MAGICS = (b"PGDMP", b"--\n-- PostgreSQL")
_NEWER = "The backup was made by a newer release of Fewest. Install that release to restore it."
# What zipfile raises depends on which of a file's bytes are wrong.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


@dataclass(frozen=True)
class Backup:
    migrations: schema.Migrations
    database: Path | None = None
    """An SQLite file in the scratch folder. Without one, the archive holds PostgreSQL's tables."""
    archive: ZipFile | None = None
    contents: manifest.Manifest | None = None
    secret_key: str = ""


@contextmanager
def opened(file: Path, scratch: Path) -> Iterator[Backup]:
    """A file that `fewest backup` wrote, or a bare SQLite database."""
    with file.open("rb") as reader:
        start = reader.read(len(sqlite.MAGIC))
    database = scratch / manifest.DATABASE
    if start == sqlite.MAGIC:
        require_room(scratch, file.stat().st_size)
        for ending in ("", "-wal"):
            if sqlite.beside(file, ending).exists():
                shutil.copyfile(sqlite.beside(file, ending), sqlite.beside(database, ending))
        yield Backup(_checked_migrations(database), database)
    elif start.startswith(_ZIP_MAGIC):
        try:
            archive = ZipFile(file)
        except _DAMAGE as error:
            raise _damaged(BadZipFile("the index at its end cannot be read")) from error
        with archive:
            yield _unpack(archive, database)
    elif start.startswith(_PG_DUMP_MAGICS):
        raise BackupError(
            "That file was made by pg_dump. Load it into a new database with"
            " `pg_restore --no-owner --dbname=URL FILE`, or with psql if it is text."
        )
    else:
        raise BackupError("That file is not a Fewest backup." if start else "That file is empty.")


def _unpack(archive: ZipFile, database: Path) -> Backup:
    names = archive.namelist()
    if manifest.MANIFEST not in names:
        raise BackupError(
            f"That file has no {manifest.MANIFEST}: it is not a Fewest backup, or not a whole one."
        )
    with _blaming_damage():
        text = archive.read(manifest.MANIFEST)
        if msgspec.json.decode(text, type=manifest.Versioned).version > manifest.VERSION:
            raise BackupError(_NEWER)
        contents = msgspec.json.decode(text, type=manifest.Manifest)
        _require_known(contents.migrations)
        if member := archive.testzip():
            raise BadZipFile(f"{member} fails its checksum")
        key = archive.read(manifest.SECRET_KEY).decode() if manifest.SECRET_KEY in names else ""
        if contents.storage == "postgresql":
            for table in contents.tables:
                archive.getinfo(manifest.rows_member(table))
            _require_tables(contents.migrations, contents.tables)
            return Backup(contents.migrations, None, archive, contents, key)
        require_room(database.parent, archive.getinfo(manifest.DATABASE).file_size)
        archive.extract(manifest.DATABASE, database.parent)
    return Backup(_checked_migrations(database), database, archive, contents, key)


def _checked_migrations(database: Path) -> schema.Migrations:
    database.chmod(0o600)
    try:
        sqlite.require_whole(database)
        migrations = sqlite.migrations_in(database)
    except sqlite3.DatabaseError as error:
        raise _damaged(error) from error
    if ("games", "0001_initial") not in migrations:
        raise BackupError("That file is an SQLite database, but not a Fewest site's.")
    _require_known(migrations)
    _require_tables(migrations, sqlite.tables_in(database))
    return migrations


def _require_tables(migrations: schema.Migrations, tables: Iterable[str]) -> None:
    if missing := schema.tables_after(migrations).difference(tables):
        raise BackupError(
            f"That file lacks the table {min(missing)}: it is not a Fewest site's, or not whole."
        )


def _require_known(migrations: schema.Migrations) -> None:
    if not schema.known_migrations().issuperset(migrations):
        raise BackupError(_NEWER)


@contextmanager
def _blaming_damage() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, msgspec.DecodeError) as error:
        raise _damaged(error) from error


def _damaged(error: Exception) -> BackupError:
    cause = str(error) or "it ends too soon"
    return BackupError(f"The backup is damaged or cut short ({cause}). Try another copy.")
