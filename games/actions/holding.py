"""Which socket holds a run. The newest takes over, and signing out lets go."""

from django.db import transaction
from django.db.models import F

from games import hints
from games.models import Player, Run


def player_topic(player_id: int) -> str:
    """One of the player's credentials has died."""
    return f"player/{player_id}"


@transaction.atomic
def take_run(run_id: str, player: Player, credential: str) -> Run | None:
    """Give the player's run to a new socket, and fence off the one that had it."""
    runs = Run.objects.filter(pk=run_id, player=player)
    if not runs.update(epoch=F("epoch") + 1, holder=credential):
        return None
    run = runs.select_related("puzzle_set", "day").get()
    if run.epoch > 1:
        hints.announce(hints.run_topic(run.id))
    return run


@transaction.atomic
def disconnect(player: Player, credential: str | None = None) -> None:
    """Close the sockets opened with one credential, or all of the player's, as signed out."""
    held = player.runs.filter(holder=credential) if credential else player.runs.exclude(holder="")
    hints.announce(player_topic(player.pk))
    for run_id in held.values_list("pk", flat=True):
        hints.announce(hints.run_topic(run_id))
    held.update(epoch=F("epoch") + 1, holder="")
