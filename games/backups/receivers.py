import logging
from typing import Any

from django.apps import AppConfig
from django.db.migrations import Migration
from django.db.models.signals import pre_migrate
from django.dispatch import receiver

from games.backups import copies, schema
from games.backups.errors import BackupError

logger = logging.getLogger(__name__)


@receiver(pre_migrate)
def copy_before_migrating(sender: AppConfig, plan: list[tuple[Migration, bool]], **_: Any) -> None:
    # The signal is sent once for each app, with the same plan.
    if sender.label == "games" and plan and copies.is_copied() and schema.applied_migrations():
        first, is_undone = plan[0]
        try:
            copy = copies.copy_before(f"undoing-{first}" if is_undone else str(first))
        except BackupError as error:
            raise BackupError(
                f"Nothing was migrated, because the database could not be copied first. {error}"
                " To go on without a copy, set FEWEST_COPIES=0."
            ) from error
        logger.info("The database as it was before this migration is in %s", copy)
