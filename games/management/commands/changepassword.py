from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from games.accounts.actions.passwords import end_tokens_and_sockets
from games.accounts.models import Player
from games.management.migrating import migrate


class Command(changepassword.Command):
    """Django's own command, which minds a name's case and knows nothing of tokens and sockets."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> str | None:
        migrate()
        typed = options["username"] or getuser()
        account = Player.objects.named(typed).first()
        options["username"] = account.name if account else typed
        outcome: str | None = super().handle(*args, **options)
        end_tokens_and_sockets(Player.objects.get(name=options["username"]))
        return outcome
