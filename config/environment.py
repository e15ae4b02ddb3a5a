"""Reading settings from the environment. A bad value stops start-up with its name."""

import ipaddress
import os
import re
import secrets
import sqlite3
import time
import zoneinfo
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
import platformdirs

from config.backends.redis.url import BadOptionError, for_redis_py

_OLDEST_SQLITE = (3, 35)  # Moves are stored with UPDATE … RETURNING.
_SHORTEST_SECRET = 32
_LOOKS_AT_AN_EMPTY_SECRET = 100
_HOST = re.compile(r"[a-z0-9.-]+|\[[0-9a-f:.]+\]")


def _refuse(name: str, expected: str, value: str | None = None) -> NoReturn:
    """Give the value only if it cannot hold a password."""
    raise SystemExit(f"{name} must be {expected}{'' if value is None else f', not {value!r}'}.")


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (value := os.environ.get(name)):
        return None
    with suppress(ValueError):
        url = urlsplit(value)
        if url.scheme in schemes and value.startswith(f"{url.scheme}://") and url.port != 0:
            return url
    _refuse(name, f"a URL such as {example}")


def _items(name: str) -> list[str]:
    return os.environ.get(name, "").lower().replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name) or str(int(default))
    if value not in ("0", "1"):
        _refuse(name, "0 or 1", value)
    return value == "1"


def whole_number(name: str, *, default: int, least: int, most: int) -> int:
    value = os.environ.get(name) or str(default)
    if not (re.fullmatch(r"[0-9]{1,9}", value) and least <= int(value) <= most):
        _refuse(name, f"a whole number from {least} to {most}", value)
    return int(value)


def time_zone(name: str) -> str:
    value = os.environ.get(name) or "UTC"
    try:
        zoneinfo.ZoneInfo(value)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        _refuse(name, "a zone such as Europe/Paris", value)
    return value


def folder(name: str) -> Path:
    path = Path(os.environ.get(name) or platformdirs.user_data_dir("fewest")).expanduser()
    with suppress(OSError):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (path.is_dir() and os.access(path, os.W_OK)):
        _refuse(name, "a folder that this user can write to", str(path))
    return path.resolve()


def secret(name: str) -> str:
    value = os.environ.get(name, "")
    if 0 < len(value) < _SHORTEST_SECRET:
        _refuse(name, f"{_SHORTEST_SECRET} characters or more; `openssl rand -hex 32` makes one")
    return value


def stored_secret(path: Path) -> str:
    """The secret in that file, made on first use."""
    try:
        with suppress(FileExistsError):
            _create_secret(path)
        # Whoever has just created the file may not have filled it yet.
        for _ in range(_LOOKS_AT_AN_EMPTY_SECRET):
            if stored := path.read_text().strip():
                return stored
            time.sleep(0.05)
    except OSError as error:
        verb = "read" if path.exists() else "write"
        raise SystemExit(f"Cannot {verb} the secret key in {path}: {error.strerror}.") from None
    raise SystemExit(f"{path} is empty. Delete it to get a new secret key.")


def _create_secret(path: Path) -> None:
    """Only one process can create a file, so those that start together agree.

    There is no draft to link, copy or rename: not every disk has links, and Windows refuses the
    rest while a file is open.
    """
    key = secrets.token_urlsafe(50)
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(key)
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        path.unlink()  # A full disk must not leave an empty key to stop every later start.
        raise


def postgres(name: str) -> dict[str, Any] | None:
    example = "postgres://user:password@host/database"
    if _url(name, ("postgres", "postgresql"), example) is None:
        return None
    database = dict(dj_database_url.parse(os.environ[name]))
    if not database["NAME"]:
        _refuse(name, f"a URL that names a database, such as {example}")
    return database


def sqlite(path: Path) -> dict[str, Any]:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SystemExit(
            f"Fewest needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}."
            " Use a newer Python, or set DATABASE_URL to use PostgreSQL."
        )
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path}


def redis_url(name: str) -> str:
    example = "redis://host:6379/0"
    url = _url(name, ("redis", "rediss"), example)
    if url and not (url.hostname and re.fullmatch(r"/?[0-9]*", url.path)):
        _refuse(name, f"a URL such as {example}")
    try:
        return for_redis_py(url) if url else ""
    except BadOptionError as error:
        _refuse(name, f"a URL whose {error}")


def origin(name: str) -> str:
    """A site's address as a browser writes it in an Origin header, or "" if there is none."""
    example = "https://puzzles.example.org"
    if (url := _url(name, ("http", "https"), example)) is None:
        return ""
    host = url.netloc.lower().removesuffix(f":{url.port}")
    if url.path.strip("/") or url.query or url.fragment or not _HOST.fullmatch(host):
        _refuse(name, f"a scheme and a host with no path, such as {example}")
    usual_port = 443 if url.scheme == "https" else 80
    return f"{url.scheme}://{host}{'' if url.port in (None, usual_port) else f':{url.port}'}"


def hosts(name: str) -> list[str]:
    for host in _items(name):
        if not _HOST.fullmatch(host):
            _refuse(name, "host names with commas between them, and no scheme or port", host)
    return _items(name)


def networks(name: str) -> list[str]:
    for network in _items(name):
        try:
            ipaddress.ip_network(network)
        except ValueError:
            _refuse(name, "addresses or networks, such as 10.0.0.0/8", network)
    return _items(name)


def mail_server(name: str) -> tuple[str, int, str, str, bool]:
    """The host, port, user and password, and whether the connection begins with TLS."""
    example = "smtp://user:password@host:587"
    if (url := _url(name, ("smtp", "smtps"), example)) is None:
        return "", 0, "", "", False
    if not url.hostname:
        _refuse(name, f"a URL such as {example}")
    tls = url.scheme == "smtps"
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return url.hostname, url.port or (465 if tls else 587 if user else 25), user, password, tls


def mail_address(name: str, *, default: str) -> str:
    value = os.environ.get(name) or default
    if not re.fullmatch(r"[^@\r\n]+@[^@\s]+", value):
        _refuse(name, "an e-mail address", value)
    return value
