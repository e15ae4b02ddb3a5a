import logging
import os
import re
import shutil
import textwrap
from argparse import ArgumentParser
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.core.validators import validate_email
from django.db import connection

from config.doctor.examining import examinations, examine
from config.doctor.findings import Finding, Verdict

_URLS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
_MARGIN = " " * 19
_LONGEST_TEXT = 600
_LONGEST_WAIT_SECONDS = 600


class Command(BaseCommand):
    help = "Check the database, Redis, worker, mail, clock, disk and proxy, and say what to do."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="Send a test mail there.")
        parser.add_argument(
            "--wait", type=int, default=15, metavar="SECONDS", help="For an answer; 15 by default."
        )

    def handle(self, *args: Any, mail_to: str | None, wait: int, **options: Any) -> None:
        if not 1 <= wait <= _LONGEST_WAIT_SECONDS:
            raise CommandError(f"--wait is from 1 to {_LONGEST_WAIT_SECONDS} seconds.")
        try:
            if mail_to is not None:
                validate_email(mail_to)
        except ValidationError:
            raise CommandError(f"--mail-to needs an e-mail address, not {mail_to!r}.") from None
        logging.disable(logging.WARNING)  # The findings say the same.
        # A pool would hide why it cannot connect, and wait for a frozen server at exit.
        connection.settings_dict["OPTIONS"].pop("pool", None)
        broken = []
        for part, finding in examine(examinations(mail_to), wait):
            self._print(part, finding)
            if finding.verdict is Verdict.BROKEN and part not in broken:
                broken.append(part)
        if broken:
            raise CommandError(f"Broken: {', '.join(broken)}.")
        self.stdout.write("Nothing is broken.")

    def _print(self, part: str, finding: Finding) -> None:
        colour = {
            Verdict.OK: self.style.SUCCESS,
            Verdict.WARNING: self.style.WARNING,
            Verdict.BROKEN: self.style.ERROR,
        }.get(finding.verdict, str)
        verdict = colour(f"{finding.verdict:<8}")
        # Only a failure quotes a server. Elsewhere a mask would garble, and so give away, a
        # password that is also a word.
        seen = _masked(finding.seen) if finding.verdict is Verdict.BROKEN else finding.seen
        self.stdout.write(f"{verdict} {part:<9} {self._wrapped(_printable(seen))}")
        if finding.advice:
            self.stdout.write(f"{_MARGIN}{self._wrapped(finding.advice)}")
        self.stdout.flush()

    def _wrapped(self, text: str) -> str:
        if not self.stdout.isatty():
            return text
        width = max(shutil.get_terminal_size().columns - len(_MARGIN), 40)
        lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
        return f"\n{_MARGIN}".join(lines)


def _masked(text: str) -> str:
    for url in (urlsplit(os.environ.get(name, "")) for name in _URLS):
        in_query = [value for name, value in parse_qsl(url.query) if "password" in name]
        for password in filter(None, [url.password, unquote(url.password or ""), *in_query]):
            text = re.sub(rf"(?<!\w){re.escape(password)}(?!\w)", "***", text)
    return text


def _printable(text: str) -> str:
    """Other servers chose some of these words, which could drive a terminal."""
    return "".join(filter(str.isprintable, " ".join(text.split())))[:_LONGEST_TEXT]
