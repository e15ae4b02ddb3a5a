"""Settling a run: storing the timeouts and the close that have fallen due.

They follow from timestamps, so no worker is needed. Whoever is about to read runs settles them.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from games.accounts.models import Player
from games.dailies.models import Day, Event
from games.engine.live import Write
from games.engine.values import Millis
from games.infra.batching import batches
from games.infra.cache import shared_lock
from games.infra.clock import now_ms
from games.infra.jobs import job
from games.infra.notifications import notify
from games.infra.threads import leave_pool
from games.runs.actions.storing import report_failed_ending, store, store_endings
from games.runs.models import Run
from games.runs.queries.runs import (
    any_overdue_on,
    find_run,
    load_sets,
    open_runs,
    overdue_ids,
    require_listed,
    require_visible,
)
from games.runs.timing import RunClock
from games.runs.topics import progress_topic, run_topic

# Only a run's own socket settles it the moment it is due. Anyone else waits this much longer, so
# that a punctual move on its way to the database wins.
GRACE_MS = 3000
BATCH = 50
BACKLOG = 20
"""More overdue runs than this, as when a day closes, are settled by one thread of the site."""
RETRY_MS = 60_000

_settling_backlog = threading.Lock()


def settling_cutoff() -> Millis:
    """A run that was due at or before this is overdue."""
    return now_ms() - GRACE_MS


def settle(run: Run) -> Run:
    """The run, with whatever fell due recorded."""
    if run.due_ms is None or run.due_ms > settling_cutoff():
        return run
    _settle_batch([run.pk])
    return Run.objects.filter(pk=run.pk).first() or run


def settled_run(run_id: str, viewer: Player | None) -> Run:
    """The run, settled. To anyone but its player it does not exist until it is public."""
    return require_visible(settle(find_run(run_id)), viewer)


def settled_listed_run(run_id: str, viewer: Player | None) -> Run:
    """The same, or a secret run that is on a leaderboard, of which only its row may be shown."""
    return require_listed(settle(find_run(run_id)), viewer)


def settled_open_runs(player: Player) -> list[Run]:
    """Settle the player's runs, and give those that can go on, oldest first."""
    runs, cutoff = open_runs(player), settling_cutoff()
    if not any(run.due_ms is not None and run.due_ms <= cutoff for run in runs):
        return runs
    settle_overdue(player.runs.all())
    return open_runs(player)


def settle_overdue(runs: QuerySet[Run]) -> int:
    """Settle those of a few runs that need it, such as a player's or a race's, and count them."""
    run_ids = overdue_ids(runs, settling_cutoff())
    for batch in batches(run_ids, BATCH):
        _settle_batch(batch)
    return len(run_ids)


def settle_day(day: Day | Event, *, wait: bool = True) -> None:
    """The same as `settle_crowd`, for the runs of one day or event."""
    if isinstance(day, Event) or any_overdue_on(day.pk, settling_cutoff()):
        settle_crowd(day.runs.all(), wait=wait)


def settle_crowd(runs: QuerySet[Run], *, wait: bool = True) -> None:
    """Settle runs of which thousands may be overdue. Without `wait`, a job gets such a backlog."""
    run_ids = overdue_ids(runs, settling_cutoff(), most=BACKLOG + 1)
    if len(run_ids) <= BACKLOG:
        _settle_batch(run_ids)
    elif wait:
        leave_pool()
        settle_backlog(runs)
    elif not settle_all_runs.is_enqueued():
        settle_all_runs.enqueue()


def settle_backlog(runs: QuerySet[Run]) -> int:
    """Settle and count overdue runs. Other callers wait their turn, and then find the work done."""
    with _settling_backlog:
        run_ids = overdue_ids(runs, settling_cutoff())
        for batch in batches(run_ids, BATCH):
            with shared_lock("settling", seconds=5):
                _settle_batch(batch)
    return len(run_ids)


@job()
def settle_all_runs() -> None:
    settle_backlog(Run.objects.all())


def _settle_batch(run_ids: Sequence[str]) -> None:
    while run_ids:
        cutoff = settling_cutoff()
        runs = list(
            Run.objects.open().filter(pk__in=run_ids, due_ms__lte=cutoff).select_related("day")
        )
        writes = list(_due_writes(runs))
        stored = store_endings([write for write in writes if write.state.ended])
        stored |= {write.run_id for write in writes if not write.state.ended and store(write)}
        raced = {run.puzzle_set_id for run in runs if run.race_id and run.pk in stored}
        if stored:
            notify(*map(run_topic, stored), *map(progress_topic, raced))
        # A write is fenced off if its run changed meanwhile, so those runs are read again.
        run_ids = [write.run_id for write in writes if write.run_id not in stored]


def _due_writes(runs: Sequence[Run]) -> Iterator[Write]:
    by_set = defaultdict(list)
    for run in runs:
        by_set[run.puzzle_set_id].append(run)
    for on_one_set in by_set.values():
        load_sets(on_one_set)
    for run in runs:
        try:
            live = run.live()
            clock = RunClock(run, live)
            live.settle(clock.now() - GRACE_MS)
        except Exception:
            report_failed_ending(run.pk)
            # It is put off, or every reader of its leaderboards would meet the same error.
            Run.objects.open().filter(pk=run.pk).update(due_ms=now_ms() + RETRY_MS)
        else:
            if write := live.take_write():
                yield write
            else:
                # The run's clock is behind the wall's. It is put off, or every reader would look.
                Run.objects.filter(pk=run.pk, seq=run.seq).update(due_ms=clock.due_on_the_wall())
