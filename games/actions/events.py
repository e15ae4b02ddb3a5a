"""Storing a run's events, and all that follows when they end it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.appending import append_events
from games.actions.pace import hold_if_suspect
from games.actions.race_ends import end_race_if_all_done
from games.actions.standings import refresh_locked
from games.live import Write
from games.models import Mode, Player, Purpose, PuzzleSet, Run
from games.prepared import Prepared, Slot
from games.queries.arrival import load_sets, runs_by_id


def store(write: Write) -> bool:
    """Store one write of any kind. False if it was fenced off."""
    return bool(store_endings([write]) if write.state.ended else append_events([write]))


def store_endings(writes: Sequence[Write]) -> set[str]:
    """Store the last write each of many runs. Returns the ids that were not fenced off.

    The runs of one set share a transaction, so a crowd that finishes together costs little more
    than one player does. Different sets do not, as they would take their locks in any order.
    """
    by_id = {write.run_id: write for write in writes}
    by_set: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for run_id, set_id, player_id in _owners(list(by_id)):
        by_set[set_id][run_id] = player_id
    return {run_id for players in by_set.values() for run_id in _end_runs(by_id, players)}


@transaction.atomic
def _end_runs(writes: Mapping[str, Write], player_ids: Mapping[str, int]) -> set[str]:
    # The players before their runs, in the order that a ban or a merge takes them.
    Player.objects.lock_all(player_ids.values())
    ended = append_events([writes[run_id] for run_id in player_ids])
    if ended:
        runs = runs_by_id(list(ended))
        if merged_into := {run.player_id for run in runs} - set(player_ids.values()):
            Player.objects.lock_all(merged_into)  # A guest signed in just before the lock.
        load_sets(runs)
        _conclude(runs)
    return ended


@Prepared
def _owners(run_ids: Slot) -> QuerySet[Run, tuple[str, int, int]]:
    return Run.objects.filter(pk__in=run_ids).values_list("pk", "puzzle_set", "player")


def _conclude(runs: Sequence[Run]) -> None:
    """All of the runs are on one set."""
    puzzle_set, day = runs[0].puzzle_set, runs[0].day
    counting = [run for run in runs if run.counting]
    if day and counting:
        for run in counting:
            hold_if_suspect(run)
        refresh_locked([run.player_id for run in counting], [day.game], day.date)
    if any(run.mode == Mode.RACE for run in runs):
        end_race_if_all_done(puzzle_set.pk)
    if puzzle_set.purpose == Purpose.PRACTICE and puzzle_set.public_at is None:
        PuzzleSet.objects.filter(pk=puzzle_set.pk).update(public_at=timezone.now())
