import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so they come after Django is set up.
from config.serving.http import Handler  # noqa: E402
from config.serving.lifespan import lifespan  # noqa: E402
from config.serving.probes import ProbesFirst  # noqa: E402
from games.infra import metrics  # noqa: E402
from games.routing import urlpatterns  # noqa: E402

_socket_router = URLRouter(urlpatterns)


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    with metrics.SOCKETS.track_inprogress():
        await _socket_router(scope, receive, send)


application = ProtocolTypeRouter(
    {"http": ProbesFirst(Handler()), "websocket": sockets, "lifespan": lifespan}
)
