from datetime import timedelta

from games.backups import copies, sqlite
from games.infra.jobs import Queue, job
from games.infra.schedule import every


@every(seconds=3600)
def keep_copies() -> int:
    """The copying is a job, because without Redis all the tasks share one thread."""
    removed = copies.remove_old_copies()
    is_due = copies.is_copied() and not copies.todays_copy().exists()
    if is_due and sqlite.has_data(sqlite.site_file()) and not make_daily_copy.is_enqueued():
        make_daily_copy.enqueue()
    return removed


@job(Queue.DELETIONS, give_up_after=timedelta(hours=1))
def make_daily_copy() -> None:
    if copies.is_copied():  # Its own row is in the copy, and may be restored anywhere.
        copies.copy_for_today()
