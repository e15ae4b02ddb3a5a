"""Running jobs. Any number of processes may do so at once: a conditional update picks one."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.cache import cache
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.infra.jobs import Queue, enqueued, job_types
from games.infra.models import Job
from games.infra.prepared import Prepared, Slot

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
LEASE = timedelta(minutes=2)
"""How long a job is left to the process that took it. After that, the process is taken for dead."""
LONGEST_BACK_OFF_SECONDS = 120
_SECONDS_AFTER_AN_ERROR = 5
_SECONDS_TO_STOP = 3


@contextmanager
def running_jobs(late_by: timedelta = timedelta()) -> Iterator[None]:
    """Run jobs on background threads, once they have been due for `late_by`."""
    stop = threading.Event()
    threads = [
        threading.Thread(
            target=_serve, args=[queue, late_by, stop], name=f"fewest-jobs-{queue}", daemon=True
        )
        for queue in Queue
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for event in enqueued.values():
            event.set()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for thread in threads:
            # A job that is cut short runs again when its lease is up.
            thread.join(max(0, deadline - time.monotonic()))


def run_next_job(queue: Queue, late_by: timedelta = timedelta()) -> bool:
    """Run the queue's job that has been due longest. False if none is due."""
    # A name that this release does not know is left for the release that enqueued it.
    names = [name for name, declared in job_types.items() if declared.queue is queue]
    now = timezone.now()
    job = _longest_due.first(names, now - late_by, now)
    if job is None:
        return False
    untaken = Job.objects.filter(pk=job.pk, attempts=job.attempts)
    if job.scheduled_at > now:
        # The clock has stepped back. The job's wait starts again, and is not made longer by that.
        _schedule(untaken.filter(run_at=job.run_at), job.run_at - job.scheduled_at)
        return True
    job.attempts += 1
    if _schedule(untaken, LEASE, attempts=job.attempts):
        _run(job)
    return True


@Prepared
def _longest_due(names: Slot, due_by: Slot, now: Slot) -> QuerySet[Job]:
    jobs = Job.objects.filter(Q(run_at__lte=due_by) | Q(scheduled_at__gt=now), name__in=names)
    return jobs.order_by("run_at", "pk")[:1]


def _schedule(row: QuerySet[Job], wait: timedelta, **fields: object) -> bool:
    now = timezone.now()
    return bool(row.update(scheduled_at=now, run_at=now + wait, **fields))


def _run(job: Job) -> None:
    declared, row = job_types[job.name], Job.objects.filter(pk=job.pk)
    try:
        declared.function(*job.arguments)
    except Exception as error:
        if declared.give_up_after and timezone.now() - job.created_at > declared.give_up_after:
            logger.exception("%s is given up after %d tries", job, job.attempts)
            row.delete()
            return
        seconds = min(2 ** min(job.attempts, 16), LONGEST_BACK_OFF_SECONDS)
        logger.exception("%s failed, and is tried again in %d s", job, seconds)
        _schedule(row, timedelta(seconds=seconds), last_error=repr(error))
    else:
        row.delete()


def _takes_a_turn(queue: Queue, late_by: timedelta) -> bool:
    """A process that only stands in leaves even a backlog to a worker, as it has moves to time."""
    key = f"jobs-served:{queue}"
    if late_by:
        return bool(abs(time.time() - cache.get(key, 0)) > late_by.total_seconds())
    cache.set(key, time.time())
    return True


def _serve(queue: Queue, late_by: timedelta, stop: threading.Event) -> None:
    while not stop.is_set():
        enqueued[queue].clear()
        pause: float = _SECONDS_AFTER_AN_ERROR
        try:
            has_run = _takes_a_turn(queue, late_by) and run_next_job(queue, late_by)
            pause = 0 if has_run else POLL_SECONDS
        except (InterfaceError, OperationalError) as error:
            logger.warning("The %s jobs wait for the database: %s", queue, error)
        except Exception:
            logger.exception("The %s jobs could not be read", queue)
        close_old_connections()
        if not stop.is_set():
            enqueued[queue].wait(pause)
    connection.close()
