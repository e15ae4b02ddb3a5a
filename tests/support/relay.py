"""A poor network between a client and the test's own server, on loopback."""

import asyncio
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Forwards TCP with a delay each way, and can lose connections without closing them."""

    def __init__(self, site_url, delay=0.0):
        self.delay = delay
        self._site = urlsplit(site_url)
        self._generation = 0

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(ready),))
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join(30)

    def go_silent(self):
        """Open connections carry nothing from now on, and neither end is told. New ones work."""
        self._generation += 1

    async def _serve(self, ready):
        self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        ready.set()
        await self._stopped.wait()
        server.close()

    async def _join(self, from_client, to_client):
        from_site, to_site = await asyncio.open_connection(self._site.hostname, self._site.port)
        try:
            with suppress(ConnectionError, asyncio.CancelledError):
                await asyncio.gather(
                    self._carry(from_client, to_site), self._carry(from_site, to_client)
                )
        finally:
            to_site.close()
            to_client.close()

    async def _carry(self, reader, writer):
        generation = self._generation
        while data := await reader.read(65536):
            if generation == self._generation:
                self._loop.call_later(self.delay, writer.write, data)
        if generation == self._generation:
            self._loop.call_later(self.delay, writer.close)
