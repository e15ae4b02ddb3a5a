import json
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.rules import GAMES, solvers_by_title
from solvers import notations


class Command(BaseCommand):
    help = "Solve the puzzles of a file, in any notation, and print one JSON line for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_file_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        reading = read_file(options["game"], options["file"], options["heights"])
        try:
            for solved in reading.puzzles:
                self.stdout.write(_answer(solved))
            self.stdout.flush()
        except BrokenPipeError:
            # A reader such as `head` has seen enough. Python would fail again flushing at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        report(self, reading)
        if reading.problems:
            sys.exit(1)


def _answer(solved: notations.SolvedPuzzle) -> str:
    fields = ("puzzle", "par", "solution", "stated_par")
    return json.dumps({name: getattr(solved, name) for name in fields})


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("file", help="the puzzles, or - for standard input")
    parser.add_argument(
        "--heights", metavar="3,2,1", help="the heights of the pegs, for a file that holds none"
    )


def read_file(game: str, path: str, heights: str | None) -> notations.Reading:
    # One byte over the limit is enough for the reader to refuse a file of any size.
    enough = notations.MAX_BYTES + 1
    try:
        if path == "-":
            content = sys.stdin.buffer.read(enough)
        else:
            with Path(path).open("rb") as file:
                content = file.read(enough)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    return notations.read_puzzles(
        GAMES[game].solver, content, {"heights": heights}, other_games=solvers_by_title()
    )


def report(command: BaseCommand, reading: notations.Reading) -> None:
    """Write what the reader assumed, doubted and refused to standard error."""
    for note in reading.notes:
        command.stderr.write(f"note: {note}", style_func=str)
    for warning in reading.warnings:
        command.stderr.write(f"warning: {warning}", style_func=command.style.WARNING)
    for problem in reading.problems:
        command.stderr.write(f"error: {problem}")
