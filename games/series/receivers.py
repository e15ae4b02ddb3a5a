from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, players_merged


@receiver(players_merged)
def hand_over_series(guest: Player, account: Player, **_: Any) -> None:
    guest.series_made.update(maker=account)


@receiver(data_wanted)
def export_series(player: Player, **_: Any) -> Sections:
    return {"series_made": section(player.series_made.all(), "id", "title", "created_at")}
