from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, call_command

from games.actions.days import today
from games.rules import GAMES


class Command(BaseCommand):
    help = "Migrate, make sure that today's sets exist, and serve pages, API and sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        for game in GAMES:
            today(game)
        self.stdout.write(f"Fewest is at http://{host}:{port}/")
        self.stdout.flush()
        application = ":".join(settings.ASGI_APPLICATION.rsplit(".", 1))
        uvicorn.run(application, host=host, port=port, **settings.UVICORN)
