from typing import Any

from django.dispatch import receiver

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, players_merged
from games.gradebook.models import Opening


@receiver(players_merged)
def hand_over_openings(guest: Player, account: Player, **_: Any) -> None:
    hand_over(Opening.objects.filter(player=guest), account)


@receiver(data_wanted)
def export_openings(player: Player, **_: Any) -> Sections:
    return {"events_opened_early": section(Opening.objects.filter(player=player), "event", "at")}
