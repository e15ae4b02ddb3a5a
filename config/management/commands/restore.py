import shutil
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from datetime import UTC
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from games.backups import keys, sqlite
from games.backups.files import scratch_folder
from games.backups.reading import Backup, opened
from games.backups.restoring import Outcome, restore
from games.infra.migration_lock import one_at_a_time


class Command(BaseCommand):
    help = "Give a stopped site the data of a backup, or of a copy of an SQLite database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="The backup, or - for standard input.")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="Go on although the site has data. That is kept in the data folder.",
        )

    def handle(self, *args: Any, file: str, replace: bool, verbosity: int, **options: Any) -> None:
        is_sqlite = connection.vendor == "sqlite"
        try:
            # A site that starts meanwhile waits. On PostgreSQL the turn is a transaction, which
            # can begin only once the present data has been saved.
            with (
                one_at_a_time() if is_sqlite else nullcontext(),
                scratch_folder(settings.DATA_DIR) as scratch,
                opened(_source(file, scratch), scratch) as backup,
            ):
                outcome = restore(backup, replace=replace)
        except (CommandError, OSError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored. {error}") from error
        self._report(backup, outcome, verbosity)

    def _report(self, backup: Backup, outcome: Outcome, verbosity: int) -> None:
        if verbosity:
            made_at = backup.contents and backup.contents.made_at.astimezone(UTC)
            made = f" of {made_at:%Y-%m-%d %H:%M} UTC" if made_at else ""
            self.stdout.write(f"Restored the backup{made}.")
            if outcome.kept:
                self.stdout.write(f"What it replaced is in {outcome.kept}")
        if outcome.has_its_key:
            return
        if backup.secret_key:
            advice = f"Unset FEWEST_SECRET_KEY, or set it to what is now in {keys.key_file()}."
        elif backup.contents:
            advice = "Set FEWEST_SECRET_KEY as it was on the site that was backed up."
        else:
            advice = "If this copy is another site's, bring its secret-key or FEWEST_SECRET_KEY."
        self.stderr.write(f"Players stay signed in only with the secret key they had. {advice}")


def _source(file: str, scratch: Path) -> Path:
    path = Path(file).expanduser()
    if path.resolve() == sqlite.site_file().resolve() and connection.vendor == "sqlite":
        raise CommandError(f"{file} is the site's own database.")
    if file != "-" and path.is_file():
        return path
    if file == "-" and sys.stdin.isatty():
        raise CommandError("Give the backup with `< FILE`, and `docker compose run` the option -T.")
    # An archive is read from its end, which a pipe does not allow.
    received = scratch / "received"
    try:
        source = sys.stdin.buffer if file == "-" else path.open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    with source, received.open("wb") as copy:
        shutil.copyfileobj(source, copy)
    return received
