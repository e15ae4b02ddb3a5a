"""Which socket may write to a run: the newest, until its player signs out."""

from django.db.models import F

from games.accounts.models import Player
from games.infra.notifications import notify
from games.runs.models import Run
from games.runs.queries.runs import load_sets
from games.runs.topics import run_topic


def take_run(run_id: str, player: Player, credential: str) -> Run | None:
    """Give the player's run to a new socket, and fence off the one that had it."""
    # Raw SQL updates and reads in one statement, so the old socket cannot store a move in between.
    sql = """
        UPDATE games_run SET epoch = epoch + 1, holder = %s
        WHERE id = %s AND player_id = %s RETURNING *
    """
    taken = list(Run.objects.raw(sql, [credential, run_id, player.pk]))
    if not taken:
        return None
    run = taken[0]
    if run.epoch > 1:
        notify(run_topic(run.id))
    load_sets([run])
    return run


def release_runs(player: Player, credential: str | None) -> None:
    """Fence off the player's run sockets that were opened with the credential, or all of them."""
    runs = player.runs.filter(holder=credential) if credential else player.runs.exclude(holder="")
    notify(*map(run_topic, runs.values_list("pk", flat=True)))
    runs.update(epoch=F("epoch") + 1, holder="")
