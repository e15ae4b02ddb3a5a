from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, player_deleted
from games.factors.actions.changes import remove_every_factor
from games.factors.queries import factors_of


@receiver(data_wanted)
def export_factors(player: Player, **_: Any) -> Sections:
    """Of what a factor holds, only a passkey's name is no secret."""
    fields = ("type", "data__name", "created_at", "last_used_at")
    return {"factors": section(factors_of(player), *fields)}


@receiver(player_deleted)
def remove_factors(player: Player, **_: Any) -> None:
    remove_every_factor(player)
