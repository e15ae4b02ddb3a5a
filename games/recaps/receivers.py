from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted
from games.recaps.models import ShownRecap


@receiver(data_wanted)
def export_shown_recap(player: Player, **_: Any) -> Sections:
    return {"recaps": section(ShownRecap.objects.filter(player=player), "monday", "shown_at")}
