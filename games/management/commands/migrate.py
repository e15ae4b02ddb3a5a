from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.commands import migrate
from django.db import DatabaseError, connection

from games.infra.migration_lock import cannot_open, one_at_a_time


class Command(migrate.Command):
    """Django's own, which takes its turn with every other process that migrates."""

    def execute(self, *args: Any, **options: Any) -> Any:
        if connection.vendor == "sqlite":
            _open_privately()
        with one_at_a_time():
            return super().execute(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if connection.vendor == "postgresql" and action in ("apply_success", "unapply_success"):
            # They share a transaction, and a table with keys still to check cannot be altered.
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)


def _open_privately() -> None:
    # It holds sessions and the coming days' puzzles, and the host's folder may be open to all.
    with suppress(OSError):
        Path(connection.settings_dict["NAME"]).touch(0o600, exist_ok=False)
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise cannot_open(error) from error
