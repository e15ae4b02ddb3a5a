"""A database's schema, which is named by the migrations that it has had."""

from collections.abc import Collection
from typing import TypeAlias

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migrations: TypeAlias = Collection[tuple[str, str]]

DATA_TABLES = ("games_player", "games_draft")
"""A site with no row in these holds only what it made by itself."""


def applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def models_after(migrations: Migrations) -> list[type[Model]]:
    """A model for each table, as it was after those migrations."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def tables_after(migrations: Migrations) -> set[str]:
    return {model._meta.db_table for model in models_after(migrations)}


def migrate_to(migrations: Migrations) -> None:
    """Apply those of them that the database lacks, and no others."""
    executor = MigrationExecutor(connection)
    missing = set(migrations) - applied_migrations()
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    if plan := [step for step in whole if (step[0].app_label, step[0].name) in missing]:
        executor.migrate(sorted(missing), plan)
