"""Running uvicorn, in this process or in several."""

import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.urls import get_resolver
from django.utils.module_loading import import_string
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.supervisors.multiprocess import Multiprocess

from config.serving.network import with_mapped_forms
from config.serving.protocol import LimitedProtocol
from games.dailies.set_builder import set_builder
from games.gradebook.studying import studier
from games.infra.orphans import when_orphaned

# With Python's usual 5 ms, a busy view would keep the loop waiting that long for each frame.
_SWITCH_INTERVAL_SECONDS = 0.0005
_OPEN_FILES = 65536


def serve(listener: socket.socket, workers: int, on_ready: Callable[[], None]) -> None:
    """Serve until interrupted. `on_ready` is called once every process is answering."""
    _allow_many_sockets()
    config = configure(f"{__name__}:application", factory=True, workers=workers)
    # Once it has shut down, uvicorn raises the signal again. That is no failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if workers == 1:
            _Server(config, on_ready).run([listener])
            return
        with tempfile.TemporaryDirectory(prefix="fewest-metrics-") as metrics_folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
            _Supervisor(config, listener, on_ready).run()


def configure(app: Any, **options: Any) -> uvicorn.Config:
    options = {"http": LimitedProtocol, "lifespan": "on", **settings.UVICORN, **options}
    options["forwarded_allow_ips"] = with_mapped_forms(options["forwarded_allow_ips"])
    return uvicorn.Config(app, **options)


def application() -> Any:
    """Called once in each process that serves."""
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    # If the supervisor is killed, its orphans must not keep the port from the next one.
    when_orphaned(lambda: signal.raise_signal(signal.SIGTERM))
    loaded = import_string(settings.ASGI_APPLICATION)
    set_builder.use_helper_process()
    studier.use_helper_process()
    get_resolver().check()  # This loads every view.
    import_string("config.serving.collecting.Collector")().start()
    return loaded


def _allow_many_sockets() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource  # Windows has neither the module nor the limit.

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()


class _Supervisor(Multiprocess):
    def __init__(
        self, config: uvicorn.Config, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(config, [listener])
        self._on_ready: Callable[[], None] | None = on_ready

    def keep_subprocess_alive(self) -> None:
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
        if self._on_ready and all(process.is_ready(timeout=60) for process in self.processes):
            self._on_ready()
            self._on_ready = None
