"""Timeouts and closes follow from timestamps, so whoever first looks at a run records them."""

from django.db.models import QuerySet

from games import hints
from games.actions.events import store
from games.clock import now_ms
from games.models import Mode, Run

# Only a run's own socket settles on the dot. Anyone else waits this much longer, so that a
# punctual move on its way to the database wins.
GRACE_MS = 3000


def settle(run: Run) -> Run:
    """The run, with whatever fell due recorded."""
    cutoff = now_ms() - GRACE_MS
    while run.due_ms is not None and run.due_ms <= cutoff:
        live = run.live()
        live.settle(cutoff)
        write = live.take_write()
        if write is None:
            break
        if store(write):
            hints.announce(hints.run_topic(run.id))
            if run.mode == Mode.RACE:
                hints.announce(hints.progress_topic(run.puzzle_set_id))
        current = Run.objects.filter(pk=run.pk).first()
        if current is None:
            break
        run = current
    return run


def settle_overdue(runs: QuerySet[Run]) -> int:
    """Settle those of the runs that need it, and count them."""
    overdue = runs.filter(ended_at=None, due_ms__lte=now_ms() - GRACE_MS)
    run_ids = list(overdue.values_list("pk", flat=True))
    for run_id in run_ids:
        if run := Run.objects.filter(pk=run_id).first():
            settle(run)
    return len(run_ids)
