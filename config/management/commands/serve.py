import os
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.backends.redis.checks import require_fit_redis
from config.serving import network, server
from games.dailies.actions.days import today
from games.engine.rules import GAMES
from games.management.migrating import migrate
from games.training.actions.stocking import restock_soon


class Command(BaseCommand):
    help = "Migrate, make sure that today's sets exist, and serve pages, API and sockets."
    requires_system_checks = ()  # They test the code and not the site, and slow every start.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets the local network in."
        )
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port.")
        parser.add_argument(
            "--workers", type=int, default=1, help="Web processes. Several need REDIS_URL."
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError(f"--workers must be 1 or more, not {workers}.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "Several web processes need REDIS_URL. Without Redis they cannot tell each other"
                " of takeovers, races or new scores, nor share their limits."
            )
        with network.listen(host, port) as listener:
            require_fit_redis()
            migrate()
            for game in GAMES:
                today(game)
            restock_soon()
            connection.close()
            hosts = network.reachable_hosts(host)
            _allow([*hosts, *network.machine_names(host)])
            port = listener.getsockname()[1]
            server.serve(listener, workers, lambda: self._announce(hosts, port))

    def _announce(self, hosts: list[str], port: int) -> None:
        first, *others = urls = [f"http://{host}:{port}/" for host in hosts]
        if settings.FEWEST_PUBLIC_URL:
            lines = [f"Fewest is at {settings.FEWEST_PUBLIC_URL}/ (served from {', '.join(urls)})"]
        else:
            lines = [f"Fewest is at {first}", *(f"      and at {url}" for url in others)]
            if not network.is_loopback(hosts[0]):
                with suppress(UnicodeEncodeError):  # Not every console has block characters.
                    self.stdout.write(_qr_code(first))
        if connection.vendor == "sqlite":
            lines.append(f"Its data is in {settings.DATA_DIR}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _allow(hosts: list[str]) -> None:
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
    os.environ["FEWEST_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)  # For other processes.


def _qr_code(url: str) -> str:
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return drawing.getvalue()
