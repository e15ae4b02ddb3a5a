"""Not `dumpdata` and `loaddata`, which round times and clash with the rows that `migrate` makes."""

from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config import environment
from games.accounts.models import Player
from games.management.migrating import migrate

_SOURCE = "source"
_BATCH = 1000


class Command(BaseCommand):
    help = "Copy a stopped site's SQLite file into the empty PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="fewest.sqlite3, in the site's data folder.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        migrate()
        if Player.objects.exists():
            raise CommandError("The database at DATABASE_URL already has players. Use a new one.")
        _open_source(file)
        models = list(apps.get_models(include_auto_created=True))
        # Both in a transaction: the source is read at one instant, and the copy is all or nothing.
        with transaction.atomic(_SOURCE), transaction.atomic(), connection.cursor() as cursor:
            tables = [model._meta.db_table for model in models]
            for statement in connection.ops.sql_flush(no_style(), tables):
                cursor.execute(statement)
            copied = sum(map(_copy, models))
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        ContentType.objects.clear_cache()
        self.stdout.write(f"Copied {copied} rows of {len(models)} tables.")


def _open_source(file: Path) -> None:
    configured = connections.configure_settings({"default": environment.sqlite(file)})
    connections[_SOURCE] = source = DatabaseWrapper(configured["default"], _SOURCE)
    try:
        applied = MigrationRecorder(source).applied_migrations()
    except DatabaseError as error:
        raise CommandError(f"Cannot read {file}: {error}.") from error
    if applied.keys() != MigrationRecorder(connection).applied_migrations().keys():
        raise CommandError(
            f"{file} is not a database of this release. Run `fewest migrate` on its site first."
        )


def _copy(model: type[Model]) -> int:
    rows = model._base_manager.using(_SOURCE).order_by("pk").iterator(_BATCH)
    copied = 0
    while batch := list(islice(rows, _BATCH)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied
