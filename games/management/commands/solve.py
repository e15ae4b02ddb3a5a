import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.engine.rules import GAMES, solvers_by_title
from games.management.files import print_lines, read_bytes
from solvers import notations
from solvers.people.difficulty import difficulty
from solvers.puzzle import Solver


class Command(BaseCommand):
    help = "Solve the puzzles of a file, in any notation, and print one JSON line for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_file_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        reading = read_file(options["game"], options["file"], options["heights"])
        solver = GAMES[options["game"]].solver
        print_lines(self, (_answer(solver, solved) for solved in reading.puzzles))
        report(self, reading)
        if reading.problems:
            sys.exit(1)


def _answer(solver: Solver, solved: notations.SolvedPuzzle) -> str:
    answer = {name: getattr(solved, name) for name in ("puzzle", "par", "solution", "stated_par")}
    # Significant digits, because a hard puzzle's share is tiny but never 0.
    answer["difficulty"] = float(f"{difficulty(solver.parse(solved.puzzle)):.3g}")
    return json.dumps(answer)


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("file", help="the puzzles, or - for standard input")
    parser.add_argument(
        "--heights", metavar="3,2,1", help="the heights of the pegs, for a file that holds none"
    )


def read_file(game: str, path: str, heights: str | None) -> notations.Reading:
    content = read_bytes(path, notations.MAX_BYTES)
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
