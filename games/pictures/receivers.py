from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.signals import player_deleted
from games.infra.signals import tidying
from games.pictures.actions import remove_old_pictures


@receiver(player_deleted)
def delete_pictures(player: Player, **_: Any) -> None:
    player.pictures.all().delete()


@receiver(tidying)
def remove_pictures(**_: Any) -> int:
    return remove_old_pictures()
