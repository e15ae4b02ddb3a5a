# ruff: noqa: N999 (Django names a command after its module.)

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.curation.actions.scheduling import schedule_puzzles
from games.curation.puzzles import refuse_par_zero
from games.dailies.models import TITLE_LENGTH
from games.errors import RefusedError
from games.management.commands.solve import add_file_arguments, read_file, report
from games.management.migrating import migrate
from games.web.dates import parse_date


class Command(BaseCommand):
    help = "Schedule the puzzles of a file, in any notation, as a coming day's set: all or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_file_arguments(parser)
        parser.add_argument("--day", required=True, metavar="YYYY-MM-DD")
        parser.add_argument("--title", default="", help="the title that players see")

    def handle(self, *args: Any, game: str, title: str, **options: Any) -> None:
        if len(title) > TITLE_LENGTH or not title.isprintable():
            raise CommandError(f"A title is one line of {TITLE_LENGTH} characters at most.")
        reading = read_file(game, options["file"], options["heights"])
        refuse_par_zero(reading)
        report(self, reading)
        if reading.problems:
            raise CommandError("Nothing was imported.")
        puzzles = [solved.puzzle for solved in reading.puzzles]
        try:
            on = parse_date(options["day"])
            migrate()
            schedule_puzzles(game, puzzles, on, title, replace=True)
        except RefusedError as error:
            raise CommandError(f"{error.message} Nothing was imported.") from error
        count = f"{len(puzzles)} puzzle{'s' * (len(puzzles) != 1)}"
        self.stdout.write(f"Scheduled {count} as the {game} set of {on}.")
