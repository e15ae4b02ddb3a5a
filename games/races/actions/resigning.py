"""Ending race runs for their players, so that nobody waits for one who will not come back."""

from django.db.models import QuerySet

from games.engine.events import Kind
from games.engine.live import Command
from games.engine.transitions import RejectedError
from games.infra import notifications
from games.races.models import Cause, Race
from games.runs.actions.storing import report_failed_ending, store
from games.runs.models import Run
from games.runs.timing import RunClock
from games.runs.topics import progress_topic, run_topic


def cut_short(race: Race, cause: Cause) -> None:
    """End every open run where it stands, and with the last of them the race."""
    Race.objects.filter(pk=race.pk, finished_at=None, cut_short_by="").update(cut_short_by=cause)
    resign_runs(race.runs.all())
    notifications.notify(race.room.topic)


def resign_runs(runs: QuerySet[Run]) -> None:
    for run_id in list(runs.filter(ended_at=None).values_list("pk", flat=True)):
        # The write is fenced off if its player moves meanwhile, so the run is read again.
        while (run := Run.objects.open().filter(pk=run_id).first()) and not _try_to_resign(run):
            pass


def _try_to_resign(run: Run) -> bool:
    try:
        live = run.live()
    except (KeyError, ValueError, RejectedError):
        # A log that cannot be read must not stop a ban, a deletion or the other runs' endings.
        report_failed_ending(run.pk)
        return True
    now = RunClock(run, live).now()
    live.settle(now)
    if not live.state.ended:
        live.submit(Command(Kind.RESIGN, live.state.seq + 1), max(now, live.state.at))
    if (write := live.take_write()) and not store(write):
        return False
    notifications.notify(run_topic(run.pk), progress_topic(run.puzzle_set_id))
    return True
