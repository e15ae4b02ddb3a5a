"""The routes of the sockets."""

from typing import Any

from django.urls import path, re_path

from games.leaderboards.sockets import LeaderboardSocket
from games.races.sockets.consumer import RoomSocket
from games.races.sockets.racer import RacerSocket
from games.web.sockets.base import NoSuchSocket

_ROUTES: dict[str, Any] = {
    "ws/v1/runs/<str:run_id>": RacerSocket,
    "ws/v1/leaderboards/<str:game>/<str:board>": LeaderboardSocket,
    "ws/v1/rooms/<str:code>": RoomSocket,
}
urlpatterns: list[Any] = [
    *(path(route, socket.as_asgi()) for route, socket in _ROUTES.items()),
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
