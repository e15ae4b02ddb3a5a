import logging
import os
import socket
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from celery.signals import setup_logging, worker_ready
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.backends.redis.checks import require_fit_redis
from config.celery import app, running_schedule
from games.infra.job_runner import running_jobs
from games.infra.schedule import task_ages
from games.management.migrating import migrate

logger = logging.getLogger(__name__)

_QUIET_SECONDS = 60


class Command(BaseCommand):
    help = "Run the jobs, and the Celery worker with its schedule. Several may run at once."
    requires_system_checks = ()  # They test the code and not the site, and slow every start.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check",
            action="store_true",
            help="Start nothing, and fail unless a worker has finished a task in the last minute.",
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A worker needs REDIS_URL. Without Redis, `fewest serve` runs the tasks itself."
            )
        if not check:
            self._work()
        elif min(task_ages().values()) > _QUIET_SECONDS:
            raise CommandError("No worker has finished a task in the last minute.")

    def _work(self) -> None:
        require_fit_redis()
        migrate()
        connection.close()
        with ExitStack() as background:
            background.enter_context(running_jobs())  # Jobs need no Redis, so they start first.

            def on_ready(**_: Any) -> None:
                background.enter_context(running_schedule())
                logger.info("The worker is ready.")

            worker_ready.connect(on_ready)
            setup_logging.connect(_keep_the_sites_logging)
            # Threads, because a forked child would share the parent's pool of connections.
            worker = app.Worker(
                hostname=f"fewest-{os.getpid()}@{socket.gethostname()}",
                pool_cls="threads",
                concurrency=4,
                quiet=True,
                without_gossip=True,
                without_heartbeat=True,
                without_mingle=True,
            )
            worker.start()
        if worker.exitcode:
            require_fit_redis()  # It may have been away at first, and come back as a cluster.
            raise SystemExit(worker.exitcode)


def _keep_the_sites_logging(**_: Any) -> None:
    """Celery leaves logging alone if anything receives this signal."""
