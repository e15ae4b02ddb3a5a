"""Which socket holds a run. The newest takes over, and signing out lets go."""

from django.db import transaction
from django.db.models import F

from games import hints
from games.models import Player, Run
from games.queries.arrival import load_sets


def player_topic(player_id: int) -> str:
    """One of the player's credentials has died."""
    return f"player/{player_id}"


def take_run(run_id: str, player: Player, credential: str) -> Run | None:
    """Give the player's run to a new socket, and fence off the one that had it."""
    # One statement, which the ORM cannot write, so no move slips in between fence and read.
    sql = """
        UPDATE games_run SET epoch = epoch + 1, holder = %s
        WHERE id = %s AND player_id = %s RETURNING *
    """
    taken = list(Run.objects.raw(sql, [credential, run_id, player.pk]))
    if not taken:
        return None
    run = taken[0]
    if run.epoch > 1:
        hints.announce(hints.run_topic(run.id))
    load_sets([run])
    return run


@transaction.atomic
def disconnect(player: Player, credential: str | None = None) -> None:
    """Close the sockets opened with one credential, or all of the player's, as signed out."""
    held = player.runs.filter(holder=credential) if credential else player.runs.exclude(holder="")
    hints.announce(player_topic(player.pk))
    for run_id in held.values_list("pk", flat=True):
        hints.announce(hints.run_topic(run_id))
    held.update(epoch=F("epoch") + 1, holder="")
