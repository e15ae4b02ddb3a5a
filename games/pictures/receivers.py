from typing import Any

from django.dispatch import receiver

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, player_deleted, players_merged
from games.infra.signals import tidying
from games.pictures.actions import remove_old_pictures


@receiver(players_merged)
def hand_over_pictures(guest: Player, account: Player, **_: Any) -> None:
    hand_over(guest.pictures.all(), account)


@receiver(data_wanted)
def export_pictures(player: Player, **_: Any) -> Sections:
    return {"pictures": section(player.pictures.order_by("pk"), "digest", "created_at")}


@receiver(player_deleted)
def delete_pictures(player: Player, **_: Any) -> None:
    player.pictures.all().delete()


@receiver(tidying)
def remove_pictures(**_: Any) -> int:
    return remove_old_pictures()
