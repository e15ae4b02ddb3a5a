from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts.models import Player
from games.accounts.queries.export import Sections
from games.accounts.signals import data_wanted
from games.devices.actions import note_device
from games.web.sessions import session_renewed


@receiver(session_renewed)
def list_device(request: HttpRequest, **_: Any) -> None:
    note_device(request)


@receiver(data_wanted)
def export_devices(player: Player, **_: Any) -> Sections:
    """Without a session's key, which is its credential."""
    return {
        "devices": [
            {"browser": device.browser, "system": device.system, "last_day": device.last_day}
            for device in player.devices.select_related("session")
        ]
    }
