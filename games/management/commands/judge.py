import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.rules import GAMES, Rules
from games.management.files import print_lines, read_bytes
from games.trust.findings import judge
from games.trust.run_files import MAX_BYTES, read_run, runs_in
from games.trust.trials import trials_of
from solvers.puzzle import BadPuzzleError


class Command(BaseCommand):
    help = "Print the finding for each run of a file, as for a player with no history."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument("file", help="one run a line, or - for standard input")

    def handle(self, *args: Any, game: str, file: str, **options: Any) -> None:
        self.failed = False
        try:
            print_lines(self, self._answers(GAMES[game], read_bytes(file, MAX_BYTES)))
        except BadPuzzleError as error:
            raise CommandError(str(error)) from error
        if self.failed:
            sys.exit(1)

    def _answers(self, rules: Rules, content: bytes) -> Iterator[str]:
        for place, record in runs_in(content):
            try:
                kind, _, reasons = judge(trials_of(rules, read_run(rules, record())))
            except BadPuzzleError as error:
                self.stderr.write(f"error: {place}: {error}")
                self.failed = True
            else:
                yield json.dumps({"finding": kind, "reasons": [str(each) for each in reasons]})
