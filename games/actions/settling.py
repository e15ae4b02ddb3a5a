"""Timeouts and closes follow from timestamps, so whoever first looks at a run records them."""

from django.db.models import QuerySet

from games import hints
from games.actions.events import store
from games.clock import now_ms
from games.models import Day, Mode, Run
from games.prepared import Prepared, Slot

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
    return _settle_each(list(_overdue(runs, now_ms() - GRACE_MS)))


def settle_day(day: Day) -> None:
    _settle_each(_overdue_on(day.pk, now_ms() - GRACE_MS))


def _overdue(runs: QuerySet[Run], cutoff: int | Slot) -> QuerySet[Run, tuple[str]]:
    return runs.filter(ended_at=None, due_ms__lte=cutoff).values_list("pk")


@Prepared
def _overdue_on(day_id: Slot, cutoff: Slot) -> QuerySet[Run, tuple[str]]:
    return _overdue(Run.objects.filter(day=day_id), cutoff)


def _settle_each(found: list[tuple[str]]) -> int:
    for (run_id,) in found:
        if run := Run.objects.filter(pk=run_id).first():
            settle(run)
    return len(found)
