import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages_and_api = get_asgi_application()

# These import models, so they come after Django is set up.
from config.lifespan import lifespan  # noqa: E402
from games.sockets.urls import urlpatterns  # noqa: E402

application = ProtocolTypeRouter(
    {"http": pages_and_api, "websocket": URLRouter(urlpatterns), "lifespan": lifespan}
)
