from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.demo.crowd import check_empty, load_crowd, recent_days
from games.demo.dailies import SimulatedDaily
from games.demo.events import add_events
from games.engine.rules import GAMES
from games.errors import RefusedError
from games.management.migrating import migrate

MOST_PLAYERS = 9_999_999  # Their names have room for seven digits.
MOST_DAYS = 3660


class Command(BaseCommand):
    help = "Fill an otherwise empty site with simulated players, named demo-…"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=500, metavar="N", help="500 by default")
        parser.add_argument(
            "--days", type=int, default=7, metavar="D", help="up to and with today; 7 by default"
        )

    def handle(self, *args: Any, players: int, days: int, verbosity: int, **options: Any) -> None:
        for flag, value, most in (("players", players, MOST_PLAYERS), ("days", days, MOST_DAYS)):
            if not 1 <= value <= most:
                raise CommandError(f"--{flag} is from 1 to {most:,}.")
        migrate()
        try:
            self._fill(players, days, quiet=not verbosity)
        except RefusedError as error:
            raise CommandError(error.message) from error
        if verbosity:
            self.stdout.write(f"Added {players:,} simulated players. See them with: fewest serve")

    def _fill(self, players: int, days: int, quiet: bool) -> None:
        check_empty()
        random = Random()
        built = tqdm(recent_days(days), "Dailies", days * len(GAMES), unit=" sets", disable=quiet)
        dailies = [SimulatedDaily(day, players, random) for day in built]
        with tqdm(desc="Players", total=players, unit=" players", disable=quiet) as bar:

            def advance(count: int) -> None:
                bar.update(count)
                if bar.n == players:
                    bar.set_postfix_str("indexing")

            load_crowd(players, dailies, random, advance)
            bar.set_postfix_str("")
        add_events(random)
