import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.audit.day import audit_day, audit_event
from games.audit.records import Check
from games.audit.server import AuditError, Server, open_client
from games.engine.rules import rules_for
from games.errors import RefusedError
from games.web.dates import parse_date

LONGEST_LINE = 400


class Command(BaseCommand):
    help = "Check a closed day or event of any server through its public API. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", help="The site, such as http://127.0.0.1:8000.")
        parser.add_argument("game", help="A game, or the word `event`.")
        parser.add_argument("date", help="A closed day, as YYYY-MM-DD, or a closed event's id.")
        parser.add_argument(
            "--commitment", metavar="HEX", help="The commitment that you noted while it was open."
        )

    def handle(self, *args: Any, url: str, game: str, date: str, **options: Any) -> None:
        noted = _read_commitment(options["commitment"])
        progress = sys.stderr if options["verbosity"] else None
        try:
            with open_client(url) as client:
                if game == "event":
                    name, checks = (
                        f"Event {date}",
                        audit_event(Server(client), date, noted, progress),
                    )
                else:
                    rules, on = rules_for(game), parse_date(date)
                    name = f"{rules.title} of {on}"
                    checks = audit_day(Server(client), rules, on, noted, progress)
                failed = self._report(checks)
        except (AuditError, RefusedError) as error:
            raise CommandError(_printable(str(error))) from error
        except KeyboardInterrupt as error:
            raise CommandError("The audit was stopped before its end.") from error
        if failed:
            raise CommandError(f"{name} does not hold: {', '.join(failed)}.")
        self.stdout.write(f"{name} holds.", self.style.SUCCESS)

    def _report(self, checks: Iterable[Check]) -> list[str]:
        """Print each check as it ends, and return the names of those that failed."""
        failed = []
        for name, subject, problems in checks:
            verdict = self.style.ERROR("FAILED") if problems else self.style.SUCCESS("ok    ")
            self.stdout.write(f"{verdict}  {name:<12} {_printable(subject)}")
            for problem in problems:
                self.stdout.write(f"          {_printable(problem)}")
            self.stdout.flush()
            if problems:
                failed.append(name)
        return failed


def _read_commitment(text: str | None) -> str | None:
    if text is not None and not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise CommandError("A commitment is 64 hex digits.")
    return text and text.lower()


def _printable(text: str) -> str:
    """The server chose some of these words, and must not get to drive the terminal with them."""
    shown = text if len(text) <= LONGEST_LINE else f"{text[:LONGEST_LINE]}…"
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in shown)
