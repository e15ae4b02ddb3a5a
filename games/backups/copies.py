"""The copies that a site keeps by itself, in `backups` in its data folder."""

import re
import shutil
import time
from datetime import timedelta
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.backups import sqlite
from games.backups.errors import BackupError
from games.backups.files import DRAFT_PREFIX, copies_folder, whole_file

DAILY_DAYS = 7
OTHER_DAYS = 30
"""How long a copy from before a migration or a restore is kept."""

_NAME = re.compile(r"(daily|before-migration|replaced)-(\d{4}-\d\d-\d\d)\b.*")
_ABANDONED_SECONDS = 24 * 60 * 60


def makes_copies() -> bool:
    return bool(settings.FEWEST_COPIES) and connection.vendor == "sqlite"


def is_copied() -> bool:
    """Whether the database in use is copied. One that is being restored is not yet the site's."""
    in_use = Path(connection.settings_dict["NAME"])
    return makes_copies() and in_use.resolve() == sqlite.site_file().resolve()


def todays_copy() -> Path:
    return copies_folder() / f"daily-{timezone.localdate()}.sqlite3"


def daily_copies() -> list[Path]:
    """Oldest first."""
    return sorted(copies_folder().glob("daily-????-??-??.sqlite3"))


def copy_for_today() -> None:
    if not todays_copy().exists():
        _copy_to(todays_copy())
        remove_old_copies()


def copy_before(migration: str) -> Path:
    """A start that fails again and again replaces its own copy, and so cannot fill the disk."""
    path = copies_folder() / f"before-migration-{timezone.localdate()}-{migration}.sqlite3"
    _copy_to(path)
    return path


def place_for_replaced() -> Path:
    copies_folder().mkdir(0o700, exist_ok=True)
    return copies_folder() / f"replaced-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"


def remove_old_copies() -> int:
    """While new daily copies fail, the latest stays, whatever its age."""
    latest = daily_copies()[-1:] if makes_copies() else []
    old = [path for path in copies_folder().glob("*") if _is_old(path) and path not in latest]
    for path in old:
        path.unlink(missing_ok=True)
    drafts = f"{DRAFT_PREFIX}*"
    for draft in chain(settings.DATA_DIR.glob(drafts), copies_folder().glob(drafts)):
        if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:  # Its process was killed.
            shutil.rmtree(draft, ignore_errors=True)
    return len(old)


def _is_old(path: Path) -> bool:
    if not (path.is_file() and (named := _NAME.fullmatch(path.name))):
        return False
    days = DAILY_DAYS if named[1] == "daily" else OTHER_DAYS
    return named[2] <= str(timezone.localdate() - timedelta(days))


def _copy_to(path: Path) -> None:
    try:
        path.parent.mkdir(0o700, exist_ok=True)
        with whole_file(path) as draft:
            sqlite.snapshot(sqlite.site_file(), draft)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
