"""In place of Django's own, which would serve the pages with no sockets and no static files."""

import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command


class Command(BaseCommand):
    help = "The same as `serve`, with Django's way of giving the address."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", default="8000", help="PORT or HOST:PORT.")
        parser.add_argument("--noreload", action="store_true", help="It never reloads.")

    def handle(self, *args: Any, addrport: str, **options: Any) -> None:
        host, _, port = addrport.rpartition(":")
        if not re.fullmatch("[0-9]{1,5}", port):
            raise CommandError(f"Give a port, or a host and a port, not {addrport!r}.")
        call_command("serve", host=host.strip("[]") or "127.0.0.1", port=int(port))
