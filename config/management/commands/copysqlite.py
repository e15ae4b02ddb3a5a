import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.backups import postgres, schema, sqlite
from games.backups.moving import copy_to_postgres
from games.management.migrating import migrate


class Command(BaseCommand):
    help = "Copy a stopped site's SQLite file into the empty PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="fewest.sqlite3, in the site's data folder.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        try:
            sqlite.require_whole(file)
            migrations = sqlite.migrations_in(file)
        except sqlite3.DatabaseError as error:
            raise CommandError(f"Cannot read {file}: {error}.") from error
        if migrations != schema.known_migrations():
            raise CommandError(
                f"{file} is not a database of this release. Run `fewest migrate` on its site first."
            )
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        migrate()
        if postgres.has_data():
            raise CommandError(
                "The database at DATABASE_URL already has players or saved sets. Use a new one."
            )
        rows, tables = copy_to_postgres(file)
        self.stdout.write(f"Copied {rows} rows of {tables} tables.")
