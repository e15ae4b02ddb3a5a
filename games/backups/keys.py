"""The secret key, without which no cookie of a restored site works."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings


def key_file() -> Path:
    return Path(settings.DATA_DIR) / "secret-key"


def is_generated() -> bool:
    """Otherwise the host keeps it, and may not want it in every backup."""
    return not os.environ.get("FEWEST_SECRET_KEY")


@contextmanager
def using(key: str) -> Iterator[None]:
    """A migration may read what a backup's key signed, and this process began with another key."""
    own = settings.SECRET_KEY
    settings.SECRET_KEY = key or own
    try:
        yield
    finally:
        settings.SECRET_KEY = own
