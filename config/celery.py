"""The Celery application, and the thread that sends its tasks when they are due.

Celery's own beat must be the only one of its kind and needs a broker. This thread runs in every
worker, so none is special; without Redis it runs in the web process and does the work itself.
"""

import logging
import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery import Celery
from django.core.cache import cache
from django.db import close_old_connections

from games.infra.schedule import periods

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

logger = logging.getLogger(__name__)

app = Celery("fewest")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()

_TICK_SECONDS = 0.5
_PARTING_SECONDS = 5


@contextmanager
def running_schedule() -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_send_tasks, args=[stop], name="fewest-schedule", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_PARTING_SECONDS)  # A task cut short is simply due again.


def _send_tasks(stop: threading.Event) -> None:
    due: dict[str, float] = {}
    seen: dict[str, str | None] = {}
    while not stop.wait(_TICK_SECONDS):
        for name, seconds in periods().items():
            if not stop.is_set() and time.monotonic() >= due.get(name, 0):
                sent = _take_turn(name, seconds, seen)
                due[name] = time.monotonic() + (seconds if sent else min(seconds, 5))


def _take_turn(name: str, seconds: int, seen: dict[str, str | None]) -> bool:
    """Send the task, unless another worker has sent it since this one's last turn.

    Each sending leaves a new mark. A key that expired instead would go by the time of day, and
    stop the schedule for as long as the clock had stepped back.
    """
    key = f"task-sent:{name}"
    try:
        mark = cache.get(key)
        # A new worker sends all once, as settings may have changed.
        if name not in seen or mark in (seen[name], None):
            app.tasks[name].apply_async(expires=seconds * 2, retry=False)
            mark = secrets.token_hex(8)
            cache.set(key, mark, None)
        seen[name] = mark
    except Exception as error:
        logger.warning("%s could not be sent: %s", name, error)
        return False
    finally:
        close_old_connections()
    return True
