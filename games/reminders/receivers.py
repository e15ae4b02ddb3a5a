from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts.models import Player
from games.accounts.queries.callers import credential_of
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, players_merged, signed_out
from games.infra.signals import tidying
from games.reminders.actions import devices

_OLD_CREDENTIAL = "fewest.old_credential"


@receiver(signed_out)
def silence_reminders(
    player: Player, credential: str | None, keep: str | None = None, **_: Any
) -> None:
    """A ban, a deletion and a new password all sign out, too."""
    devices.suspend(player, credential, keep)


@receiver(user_logged_out)
def note_ending_session(request: HttpRequest, **_: Any) -> None:
    """This is heard before accounts' receiver, which empties the session."""
    request.META[_OLD_CREDENTIAL] = credential_of(request.session)


@receiver(user_logged_in)
def keep_reminder(request: HttpRequest, user: Player, **_: Any) -> None:
    if old_credential := request.META.get(_OLD_CREDENTIAL):
        devices.resume(user, old_credential, credential_of(request.session))


@receiver(players_merged)
def hand_over_reminders(guest: Player, account: Player, **_: Any) -> None:
    devices.hand_over_reminders(guest, account)


@receiver(data_wanted)
def export_reminders(player: Player, **_: Any) -> Sections:
    """Without a browser's address and keys, which are its credentials."""
    fields = ("service", "hour", "time_zone", "language", "due_at", "reminded_on", "changed_at")
    return {"reminders": section(player.reminders.all(), *fields)}


@receiver(tidying)
def remove_signed_out_reminders(**_: Any) -> int:
    return devices.remove_signed_out()
