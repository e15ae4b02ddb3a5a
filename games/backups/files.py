"""Files that only their owner can read, and that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.template.defaultfilters import filesizeformat

from games.backups.errors import BackupError

DRAFT_PREFIX = ".fewest-draft-"
SPARE_BYTES = 200 * 1024**2
"""What a copy leaves free on its disk, so that it never takes the room that moves need."""


def copies_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=parent) as folder:
        yield Path(folder)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """An empty draft, which takes the place of `path` if the block ends well."""
    with scratch_folder(path.parent) as folder:
        draft = folder / "draft"
        draft.touch(0o600)
        yield draft
        put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def require_room(scratch: Path, size: int) -> None:
    free = shutil.disk_usage(scratch).free
    if free < size + SPARE_BYTES:
        raise BackupError(
            f"There is no room in {scratch.parent}: {in_units(free)} are free, and a copy needs"
            f" {in_units(size)} with {in_units(SPARE_BYTES)} to spare."
        )


def in_units(size: int) -> str:
    return filesizeformat(size).replace("\N{NO-BREAK SPACE}", " ")
