"""The secret key, without which no cookie of a restored site works."""

import os
from pathlib import Path

from django.conf import settings


def key_file() -> Path:
    return Path(settings.DATA_DIR) / "secret-key"


def is_generated() -> bool:
    """Otherwise the host keeps it, and may not want it in every backup."""
    return not os.environ.get("FEWEST_SECRET_KEY")
