"""What a web process does before its first request and after its last."""

from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.urls import get_resolver

from config import static
from config.celery import running_schedule
from games.hints import hub
from games.names import name_key
from games.sockets.writer import writer
from games.workshop import workshop


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    # Loaded now, so that the first visitor does not wait for them.
    get_resolver().check()
    static.version()
    name_key("any name")
    hub.start()
    with ExitStack() as background:
        background.callback(workshop.close)
        if settings.FEWEST_SCHEDULE_IN_PROCESS:
            background.enter_context(running_schedule())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await writer.close()
    await send({"type": "lifespan.shutdown.complete"})
