from typing import Any

from django.contrib.admin.models import LogEntry
from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import (
    data_wanted,
    players_merged,
)


@receiver(players_merged)
def hand_over_roles(guest: Player, account: Player, **_: Any) -> None:
    account.groups.add(*guest.groups.all())
    account.user_permissions.add(*guest.user_permissions.all())
    LogEntry.objects.filter(user=guest).update(user=account)


@receiver(data_wanted)
def export_roles(player: Player, **_: Any) -> Sections:
    changes = LogEntry.objects.filter(user=player)
    return {
        "groups": section(player.groups.all(), "name"),
        "permissions": section(player.user_permissions.all(), "name"),
        "admin_changes": section(changes, "action_time", "content_type__model"),
    }
