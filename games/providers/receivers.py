from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, player_deleted
from games.providers.queries import links_of


@receiver(data_wanted)
def export_links(player: Player, **_: Any) -> Sections:
    fields = ("provider", "uid", "extra_data__email", "date_joined", "last_login")
    return {"linked_sign_ins": section(links_of(player), *fields)}


@receiver(player_deleted)
def remove_links(player: Player, **_: Any) -> None:
    """At once, so that the same person can sign up again while a job erases their runs."""
    links_of(player).delete()
