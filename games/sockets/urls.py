from typing import Any

from django.urls import path, re_path

from games.sockets import leaderboards, rooms
from games.sockets.base import NoSuchSocket
from games.sockets.runs import RunSocket

urlpatterns: list[Any] = [
    path("ws/v1/runs/<str:run_id>", RunSocket.as_asgi()),  # type: ignore[arg-type]
    *leaderboards.urlpatterns,
    *rooms.urlpatterns,
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
