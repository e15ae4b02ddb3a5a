"""Storing a run's events, and announcing its end."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet

from games.accounts.models import Player
from games.engine.live import Write
from games.infra import metrics
from games.infra.jobs import job
from games.infra.prepared import Prepared, Slot
from games.runs.actions.appending import append_events
from games.runs.models import Run
from games.runs.queries.runs import load_sets, runs_by_id
from games.runs.signals import runs_ended

logger = logging.getLogger(__name__)


def store(write: Write) -> bool:
    """Store one write of any kind. False if it was fenced off."""
    return bool(store_endings([write]) if write.state.ended else append_events([write]))


def store_anchor(run_id: str, seq: int, anchor: str) -> None:
    """Correct the clock of a run that still stands at `seq`, whichever socket has it now."""
    # In plain SQL, because after a stall a whole crowd needs this at once.
    with connection.cursor() as cursor:
        sql = "UPDATE games_run SET anchor = %s WHERE id = %s AND seq = %s"
        cursor.execute(sql, [anchor, run_id, seq])


def store_endings(writes: Sequence[Write]) -> set[str]:
    """Store the last write each of many runs. Returns the ids that were not fenced off.

    The runs of one set share a transaction, so a crowd that finishes together costs little more
    than one player does. Different sets do not, as they would take their locks in any order.
    """
    by_id = {write.run_id: write for write in writes}
    by_set: defaultdict[int, list[tuple[Write, int]]] = defaultdict(list)
    for run_id, set_id, player_id in _owners(list(by_id)):
        by_set[set_id].append((by_id[run_id], player_id))
    return {run_id for endings in by_set.values() for run_id in _end_despite_errors(endings)}


def report_failed_ending(run_id: str) -> None:
    """Log and count the exception that is being handled."""
    logger.exception("Ending run %s failed, and will be tried again", run_id)
    metrics.count_failed_ending()


@job()
@transaction.atomic
def announce_ending(run_id: str) -> None:
    """Send `runs_ended` for a run that was stored without it."""
    if run := lock_player_of(run_id):
        _announce([run], is_late=True)


def lock_player_of(run_id: str) -> Run | None:
    """For a job: lock the run's player, and give the run as it is then, unless it is gone."""
    player_ids = [player_id for *_, player_id in _owners([run_id])]
    Player.objects.lock_all(player_ids)
    run = runs_by_id.first([run_id])
    if run and run.player_id not in player_ids:
        raise Run.DoesNotExist("A merge moved the run just before the lock. The job tries again.")
    return run


def _end_despite_errors(endings: Sequence[tuple[Write, int]]) -> set[str]:
    """Each ending is a write and its player's id. One that raises is kept from the others."""
    writes = [write for write, _ in endings]
    try:
        return _end_runs(writes, {player_id for _, player_id in endings})
    except (InterfaceError, OperationalError):
        raise  # An outage is no run's fault, and whoever is storing tries again.
    except Exception:
        if len(endings) == 1:
            report_failed_ending(writes[0].run_id)
            return _end_unannounced(writes[0])
    return {run_id for ending in endings for run_id in _end_despite_errors([ending])}


def _end_runs(writes: Sequence[Write], player_ids: set[int]) -> set[str]:
    while True:
        with transaction.atomic():
            Player.objects.lock_all(player_ids)
            ended = append_events(writes)
            runs = runs_by_id(list(ended))
            owners = {run.player_id for run in runs}
            if owners <= player_ids:
                _announce(runs)
                return ended
            # A merge has just given a run to an account. Players are locked before runs and in the
            # order of their ids, so start again with that account among them.
            transaction.set_rollback(True)
        player_ids = player_ids | owners


@transaction.atomic
def _end_unannounced(write: Write) -> set[str]:
    """Keep the player's last moves and their times, and leave what follows to a job."""
    ended = append_events([write])
    if ended:
        announce_ending.enqueue(write.run_id)
    return ended


def _announce(runs: list[Run], is_late: bool = False) -> None:
    if runs:
        load_sets(runs)
        runs_ended.send(Run, runs=runs, is_late=is_late)


@Prepared
def _owners(run_ids: Slot) -> QuerySet[Run, tuple[str, int, int]]:
    return Run.objects.filter(pk__in=run_ids).values_list("pk", "puzzle_set", "player")
