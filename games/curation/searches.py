"""The searches behind a set's pages. They need no Django, so the set builder can run them."""

import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from games.engine.rules import rules_for, solvers_by_title
from solvers import notations
from solvers.analysis import count_best_lines
from solvers.language import ngettext
from solvers.people.difficulty import difficulty
from solvers.puzzle import Move, Puzzle
from solvers.search import best_line


class Figures(NamedTuple):
    best_line: list[Move]
    best_lines: int
    difficulty: float


def figures_of(puzzle: Puzzle) -> Figures:
    return Figures(best_line(puzzle), count_best_lines(puzzle), difficulty(puzzle))


def read_file(game: str, content: bytes | str, heights: str | None, sets: int) -> notations.Reading:
    """The puzzles of a file, which is refused if they would fill more than so many sets."""
    rules = rules_for(game)
    limit = min(notations.MAX_PUZZLES, sets * rules.set_sizes[-1])
    return notations.read_puzzles(
        rules.solver, content, {"heights": heights}, limit=limit, other_games=solvers_by_title()
    )


def read_file_in_time(
    game: str, content: bytes | str, heights: str | None, sets: int, seconds: float
) -> notations.Reading:
    """As `read_file`, but in the helper process it gives up: a small workbook can take minutes."""
    try:
        with _alarm(seconds):
            return read_file(game, content, heights, sets)
    except _OutOfTimeError:
        cause = ngettext(
            "The file took over %(count)s second to read. Copy its puzzles to a new one.",
            "The file took over %(count)s seconds to read. Copy its puzzles to a new one.",
            int(seconds),
        ) % {"count": f"{seconds:g}"}
        return notations.Reading(problems=[notations.Problem(None, cause)])


class _OutOfTimeError(Exception):
    pass


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    def ring(*_: object) -> NoReturn:
        raise _OutOfTimeError

    is_helper = (
        multiprocessing.parent_process() and threading.current_thread() is threading.main_thread()
    )
    # A signal interrupts only a main thread, and Windows has no alarm.
    if not (is_helper and hasattr(signal, "setitimer")):
        yield
        return
    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
