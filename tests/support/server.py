"""The real ASGI application, served from a thread of the test's own process."""

import socket
import threading
import time
from contextlib import ExitStack

import uvicorn

from config.serving.server import configure
from games.web.sockets.base import open_sockets
from tests.support.api import Api
from tests.support.sockets import RunClient


def eventually(condition, seconds=30):
    """Wait for the condition's first true value, and return it."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "The condition never held."
        time.sleep(0.02)
    return value


class LiveServer:
    def __enter__(self):
        from config.asgi import application

        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._server = uvicorn.Server(configure(application))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join(30)


class Site(ExitStack):
    """One test's use of the live server. Its sockets are closed before the database is emptied."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        self.api = Api(url)
        self.callback(self._wait_for_sockets)

    def connect(self, api, run, **options):
        return self.enter_context(RunClient(api, run["id"], **options))

    def join(self, game="tower", mode="daily", **options):
        """A new guest, and their socket on a new run."""
        guest = self.api.guest()
        return guest, self.connect(guest, guest.start(game, mode), **options)

    @staticmethod
    def _wait_for_sockets():
        eventually(lambda: not open_sockets)
