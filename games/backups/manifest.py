"""The format of a backup, which docs/backups.md states. Every version must stay readable."""

from datetime import datetime
from typing import Literal

import msgspec
from django.utils.crypto import salted_hmac

VERSION = 1

MANIFEST = "fewest-backup.json"
SECRET_KEY = "secret-key"
DATABASE = "fewest.sqlite3"


class Table(msgspec.Struct):
    columns: list[str]
    last_ids: dict[str, int]


class Versioned(msgspec.Struct):
    """All that a manifest of any version is sure to hold."""

    version: int


class Manifest(Versioned):
    made_at: datetime
    storage: Literal["sqlite", "postgresql"]
    migrations: list[tuple[str, str]]
    key_mark: str
    tables: dict[str, Table] = {}


def rows_member(table: str) -> str:
    return f"tables/{table}.copy"


def mark_of(secret_key: str) -> str:
    """Tells whether two keys are the same, and nothing else of them."""
    return salted_hmac("fewest-backup", "key", secret_key, algorithm="sha256").hexdigest()
