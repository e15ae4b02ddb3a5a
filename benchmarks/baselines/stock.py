"""What most Django sites do: a Channels consumer with one insert a move, and a DRF list view.

It has the product's database settings, so commits are as durable, and Django's usual middleware.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection, models
from django.urls import path

from config import settings as product

settings.configure(
    SECRET_KEY=product.SECRET_KEY,
    ALLOWED_HOSTS=["127.0.0.1"],
    DATABASES=product.DATABASES,
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "rest_framework"],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
)
django.setup()

from rest_framework import generics, pagination, serializers  # noqa: E402


class Move(models.Model):  # noqa: DJ008
    seq = models.IntegerField()
    move = models.CharField(max_length=2)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "stock"


class Score(models.Model):  # noqa: DJ008
    name = models.CharField(max_length=20)
    points = models.IntegerField(db_index=True)
    score = models.IntegerField()
    time_ms = models.IntegerField()
    run = models.CharField(max_length=20)

    class Meta:
        app_label = "stock"


class MoveConsumer(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        move = Move(seq=content["seq"], move=content.get("move", ""))
        await database_sync_to_async(move.save)()
        await self.send_json({"seq": content["seq"]})


class ScoreSerializer(serializers.ModelSerializer[Score]):
    class Meta:
        model = Score
        fields = "__all__"


class FiftyRows(pagination.LimitOffsetPagination):
    default_limit = 50


class ScoreList(generics.ListAPIView[Score]):
    queryset = Score._default_manager.order_by("-points")
    serializer_class = ScoreSerializer
    pagination_class = FiftyRows


def create_tables() -> None:
    with connection.schema_editor() as editor:
        editor.create_model(Move)
        editor.create_model(Score)
    Score._default_manager.bulk_create(
        Score(name=f"player-{n}", points=n % 500, score=n % 500, time_ms=n, run=f"{n:020x}")
        for n in range(2000)
    )
    connection.close()


with ThreadPoolExecutor(1) as thread:  # The server imports this module on its event loop.
    thread.submit(create_tables).result()

urlpatterns = [path("scores", ScoreList.as_view())]
application = ProtocolTypeRouter(
    {"http": get_asgi_application(), "websocket": MoveConsumer.as_asgi()}
)
