import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from games.backups import keys
from games.backups.files import in_units
from games.backups.writing import save_backup, write_backup


class Command(BaseCommand):
    help = "Write the site's database and generated secret key to one file. The site may run."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default=".",
            help="A file, a folder to put a dated file in, or - for standard output.",
        )

    def handle(self, *args: Any, file: str, verbosity: int, **options: Any) -> None:
        try:
            if file == "-":
                _to_standard_output()
                return
            path = _path_for(file)
            save_backup(path)
        except OSError as error:
            raise CommandError(f"Cannot write the backup to {file}: {error.strerror}.") from error
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database at DATABASE_URL: {error}") from error
        if verbosity:
            self.stdout.write(f"Wrote {path} ({in_units(path.stat().st_size)}). Keep it private.")
            if not keys.is_generated():
                self.stdout.write("FEWEST_SECRET_KEY is not in it, so keep that too.")


def _path_for(file: str) -> Path:
    path = Path(file).expanduser()
    if path.is_dir() or file.endswith("/"):
        return path / f"fewest-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
    return path


def _to_standard_output() -> None:
    if sys.stdout.isatty():
        raise CommandError(
            "A terminal would garble the backup. Send it to a file with `> FILE`, and give"
            " `docker compose exec` the option -T."
        )
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        write_backup(output, scratch=settings.DATA_DIR)
