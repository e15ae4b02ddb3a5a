from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.accounts.models import Player
from games.factors.actions.changes import remove_every_factor
from games.infra.text import normal_line
from games.management.migrating import migrate


class Command(BaseCommand):
    help = "Remove the passkeys, authenticator app and recovery codes of a locked-out account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        migrate()
        account = Player.objects.named(normal_line(name)).first()
        if account is None:
            raise CommandError(f"No account is named {name!r}.")
        if not remove_every_factor(account):
            self.stdout.write(f"{account} has no passkey, app or recovery codes.")
            return
        self.stdout.write(f"Removed the passkeys, app and recovery codes of {account}.")
        self.stdout.write(
            "Whoever has the password can now set up new ones."
            " If someone else may know it, run changepassword too."
        )
