"""Reading settings from the environment. A bad value stops start-up with its name."""

import os
import secrets
import tempfile
import zoneinfo
from contextlib import suppress
from pathlib import Path


def switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name) or str(int(default))
    if value not in ("0", "1"):
        raise SystemExit(f"{name} must be 0 or 1, not {value!r}.")
    return value == "1"


def time_zone(name: str) -> str:
    value = os.environ.get(name) or "UTC"
    try:
        zoneinfo.ZoneInfo(value)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise SystemExit(f"{name} must be a zone such as Europe/Paris, not {value!r}.") from None
    return value


def stored_secret(path: Path) -> str:
    """The secret in that file, made on first use."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # A link appears whole or not at all, so processes that start together agree.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
