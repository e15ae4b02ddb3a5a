"""Whether tasks and jobs get done."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Max
from django.utils import timezone

from config.doctor import database, redis
from config.doctor.findings import Finding, broken, ok, skipped, warning
from games.infra.models import Job
from games.infra.schedule import task_ages

_QUIET_SECONDS = 60
_OVERDUE_MINUTES = 5


def check_tasks() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        return
    if not redis.is_ready():
        yield skipped("Workers cannot be checked without Redis.")
    elif (age := min(task_ages().values())) > _QUIET_SECONDS:
        yield broken(
            "No worker has finished a task in the last minute.",
            "Start `fewest worker` with the site's settings. If it is running, read its log.",
        )
    else:
        yield ok(f"A worker finished a task {age:.0f} s ago.")


def check_jobs() -> Iterator[Finding]:
    if not database.is_ready():
        yield skipped("Jobs cannot be checked until the database is ready.")
        return
    runner = "fewest worker" if settings.REDIS_URL else "fewest serve"
    long_ago = timezone.now() - timedelta(minutes=_OVERDUE_MINUTES)
    if overdue := Job.objects.filter(run_at__lt=long_ago).count():
        yield warning(
            f"Jobs that have been due for over {_OVERDUE_MINUTES} minutes: {overdue}.",
            f"`{runner}` runs them. Start it or, if it is running, read its log.",
        )
    failed = Job.objects.exclude(last_error="").values_list("name").order_by("name")
    failing = failed.annotate(jobs=Count("pk"), tries=Max("attempts"))
    for name, jobs, tries in failing:
        # Its error is left to the log, because it may quote a player's address.
        yield warning(
            f"{name} is failing (jobs: {jobs}, tries: {tries}).",
            "It is tried again by itself. Search the site's log for its name to see the cause.",
        )
    if not (overdue or failing):
        yield ok(f"No job is overdue or failing. `{runner}` runs them.")
