"""Which socket may write to a run: the newest, until its player signs out."""

from typing import NamedTuple

from django.db.models import F

from games.accounts.models import Player
from games.errors import ConflictError
from games.infra.notifications import notify
from games.runs.models import Run
from games.runs.queries.runs import is_locked_test, load_sets
from games.runs.topics import run_topic


class Claim(NamedTuple):
    """What a socket says of itself. One that says nothing always takes the run."""

    client: str = ""
    """A name that is the same on each of the client's sockets."""
    resumes: bool = False
    """Whether it is only coming back, and so leaves the run to any client that took it since."""
    epoch: int | None = None
    """The run's epoch when the client began, which lets it resume before it has ever connected."""


def take_run(
    run_id: str, player: Player, credential: str, claim: Claim | None = None
) -> Run | None:
    """Give the player's run to a new socket, and fence off the one that had it.

    Raises ConflictError, and changes nothing, if the socket resumes a run that has moved on.
    """
    if is_locked_test(run_id, player):
        return None
    client, resumes, epoch = claim or Claim()
    # Raw SQL updates and reads in one statement, so the old socket cannot store a move in between.
    sql = """
        UPDATE games_run SET epoch = epoch + 1, holder = %s, client = %s
        WHERE id = %s AND player_id = %s AND (NOT %s OR client = %s OR epoch = %s) RETURNING *
    """
    values = [credential, client, run_id, player.pk, resumes, client or None, epoch]
    taken = list(Run.objects.raw(sql, values))
    if not taken:
        if resumes and player.runs.filter(pk=run_id).exists():
            raise ConflictError("Play has moved to another tab or device.")
        return None
    run = taken[0]
    if run.epoch > 1:
        notify(run_topic(run.id))
    load_sets([run])
    return run


def release_runs(player: Player, credential: str | None, keep: str | None = None) -> None:
    """Fence off the run sockets that were opened with the credential, or with any but `keep`."""
    others = player.runs.exclude(holder__in=["", keep or ""])
    runs = player.runs.filter(holder=credential) if credential else others
    notify(*map(run_topic, runs.values_list("pk", flat=True)))
    runs.update(epoch=F("epoch") + 1, holder="")
