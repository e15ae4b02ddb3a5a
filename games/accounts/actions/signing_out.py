"""Closing the sockets of a credential that has died."""

from django.db import transaction

from games.accounts.models import Player
from games.accounts.signals import signed_out
from games.infra.notifications import notify


def player_topic(player_id: int) -> str:
    """The topic that says that one of the player's credentials has died."""
    return f"player/{player_id}"


@transaction.atomic
def disconnect(player: Player, credential: str | None = None) -> None:
    """Close the sockets opened with one credential, or all of the player's, as signed out."""
    notify(player_topic(player.pk))
    signed_out.send(Player, player=player, credential=credential)
