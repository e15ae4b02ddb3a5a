import os
import shutil
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from config.doctor.findings import Finding, broken, ok, warning
from games.backups import copies, keys, sqlite
from games.backups.files import SPARE_BYTES, copies_folder, in_units

_FULL_BYTES = 20 * 1024**2
_LOW_BYTES = 1024**3


def check() -> Iterator[Finding]:
    yield _check_room()
    if connection.vendor == "sqlite":
        yield from _check_copies()
    yield from _check_privacy()


def _check_room() -> Finding:
    free = shutil.disk_usage(settings.DATA_DIR).free
    seen = f"{in_units(free)} are free in {settings.DATA_DIR}."
    advice = f"Make room, or move the folder. Old copies in {copies_folder()} can be deleted."
    if free < _FULL_BYTES:
        return broken(seen, advice)
    file = sqlite.site_file()
    if copies.makes_copies() and file.exists() and free < file.stat().st_size + SPARE_BYTES:
        return broken(f"{seen} That is too little for a daily copy or an upgrade.", advice)
    return warning(seen, advice) if free < _LOW_BYTES else ok(seen)


def _check_copies() -> Iterator[Finding]:
    if not (copies.makes_copies() and sqlite.has_data(sqlite.site_file())):
        return
    advice = "`fewest serve` makes one within an hour. If not, see make_daily_copy in its log."
    if not (kept := copies.daily_copies()):
        yield warning("There is no daily copy yet.", advice)
        return
    latest = kept[-1].stem.removeprefix("daily-")
    if latest < str(timezone.localdate() - timedelta(days=1)):
        yield warning(f"The latest daily copy is of {latest}.", advice)
    else:
        size = in_units(sum(file.stat().st_size for file in copies_folder().iterdir()))
        yield ok(f"The latest daily copy is of {latest}. All copies take {size}.")


def _check_privacy() -> Iterator[Finding]:
    if os.name != "posix" or not settings.DATA_DIR.stat().st_mode & 0o011:
        return
    for file in (keys.key_file(), sqlite.site_file()):
        if file.exists() and file.stat().st_mode & 0o044:
            yield warning(f"Other users can read {file}.", f"Run `chmod 600 {file}`.")
