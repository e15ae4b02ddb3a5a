"""Copying and inspecting SQLite files.

The site's own file is only ever opened through SQLite. Closing it any other way would drop the
locks of all this process's connections.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from django.conf import settings

from games.backups.errors import BackupError
from games.backups.files import require_room
from games.backups.schema import DATA_TABLES

MAGIC = b"SQLite format 3\0"
_PATIENCE_SECONDS = 20
_STEPS_BETWEEN_LOOKS = 10_000
_BYTES_A_FLUSH = 4_000_000


def site_file() -> Path:
    return Path(settings.DATA_DIR) / "fewest.sqlite3"


def beside(file: Path, ending: str) -> Path:
    """SQLite keeps its latest commits in a `-wal` file, and their index in a `-shm` file."""
    return file.with_name(file.name + ending)


def connect(file: Path, timeout: float = _PATIENCE_SECONDS) -> closing[sqlite3.Connection]:
    """Unlike `sqlite3.connect`, this never creates the file."""
    address = f"{file.resolve().as_uri()}?mode=rw"
    return closing(sqlite3.connect(address, timeout=timeout, isolation_level=None, uri=True))


def snapshot(file: Path, draft: Path) -> None:
    """Fill the empty draft with the database as it is at one instant. No writer waits for that."""
    try:
        with draft.open("r+b") as copy, connect(file) as database:
            [size] = database.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
            require_room(draft.parent, size)
            database.set_progress_handler(_flusher(copy.fileno()), _STEPS_BETWEEN_LOOKS)
            # Unlike a copy of the pages, this leaves out what remains of deleted rows.
            database.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.Error as error:
        raise BackupError(f"{file} could not be copied: {error}.") from error


def migrations_in(file: Path) -> set[tuple[str, str]]:
    with connect(file) as database:
        if "django_migrations" not in _tables(database):
            return set()
        return set(database.execute("SELECT app, name FROM django_migrations"))


def tables_in(file: Path) -> set[str]:
    with connect(file) as database:
        return _tables(database)


def require_whole(file: Path) -> None:
    """Raises DatabaseError for a file that is damaged or cut short."""
    with connect(file) as database:
        [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
        [page_size] = database.execute("PRAGMA page_size").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    if file.stat().st_size % page_size:  # SQLite would read the rest of the page as zeros.
        raise sqlite3.DatabaseError("its last page is incomplete")


def has_data(file: Path) -> bool:
    if not file.exists():
        return False
    try:
        with connect(file) as database:
            tables = _tables(database).intersection(DATA_TABLES)
            return any(database.execute(f"SELECT 1 FROM {each}").fetchone() for each in tables)
    except sqlite3.DatabaseError:
        return True  # Something may yet be rescued from it.


def is_in_use(file: Path) -> bool:
    """In WAL mode even an idle connection holds a lock, and a running site always has some."""
    try:
        with connect(file, timeout=0) as database:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _flusher(descriptor: int) -> Callable[[], None]:
    """Flushed all at once, a large copy would hold up the commits that share its disk."""
    flushed = 0

    def flush() -> None:
        nonlocal flushed
        if (size := os.fstat(descriptor).st_size) - flushed >= _BYTES_A_FLUSH:
            os.fsync(descriptor)
            flushed = size

    return flush


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
