from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from games.management.migrating import migrate


class Command(createsuperuser.Command):
    """Django's own command, made to work on an empty data folder."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        super().handle(*args, **options)
