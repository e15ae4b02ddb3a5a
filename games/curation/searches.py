"""The searches behind a set's pages. They need no Django, so the set builder can run them."""

from typing import NamedTuple

from games.engine.rules import rules_for, solvers_by_title
from solvers import notations
from solvers.analysis import count_best_lines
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
