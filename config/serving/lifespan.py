"""What a web process does before its first request and after its last."""

from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.urls import get_resolver

from config.celery import running_schedule
from config.serving import static
from games.accounts.names import name_key
from games.dailies.set_builder import set_builder
from games.gradebook.studying import studier
from games.infra.job_runner import running_jobs
from games.infra.notifications import hub
from games.runs.sockets.writer import writer
from games.site.kept import kept_settings

# With Redis, a web process takes only the jobs that no worker has, so none is lost without one.
_LEFT_TO_WORKERS = timedelta(seconds=3)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    # Loaded now, so that the first visitor does not wait for them.
    get_resolver().check()
    static.version()
    name_key("any name")
    hub.start()
    kept_settings.follow_changes()
    with ExitStack() as background:
        background.callback(set_builder.close)
        background.callback(studier.close)
        if settings.FEWEST_SCHEDULE_IN_PROCESS:
            background.enter_context(running_schedule())
        if settings.FEWEST_JOBS_IN_PROCESS:
            late_by = _LEFT_TO_WORKERS if settings.REDIS_URL else timedelta()
            background.enter_context(running_jobs(late_by))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await writer.close()
    await send({"type": "lifespan.shutdown.complete"})
