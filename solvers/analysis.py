"""What exact distances say about a puzzle, and about the moves that a player made on it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise

from solvers.puzzle import Move, Puzzle
from solvers.search import best_moves, distance


@dataclass(frozen=True, slots=True)
class Analysis:
    distances: tuple[int | None, ...]
    """The fewest moves left at the start, then after each move; None once it cannot be solved."""

    @property
    def costs(self) -> list[int | None]:
        """How many moves each move added to the shortest finish: 0 for one on a best line."""
        return [
            None if before is None or after is None else 1 + after - before
            for before, after in pairwise(self.distances)
        ]

    @property
    def first_mistake(self) -> int | None:
        """The index of the first move after which par was out of reach."""
        return next((index for index, cost in enumerate(self.costs) if cost != 0), None)


def analyse(puzzle: Puzzle, moves: Iterable[Move]) -> Analysis:
    """Follow the moves from the start. Raises IllegalMoveError."""
    positions = accumulate(moves, puzzle.play, initial=puzzle.start)
    return Analysis(tuple(distance(puzzle, position) for position in positions))


def count_best_lines(puzzle: Puzzle) -> int:
    """How many different lines solve the puzzle in par; 0 if it cannot be solved."""
    par = distance(puzzle, puzzle.start)
    if par is None:
        return 0
    lines_to = Counter([puzzle.start])
    for _ in range(par):
        earlier, lines_to = lines_to, Counter()
        for position, lines in earlier.items():
            for _move, after in best_moves(puzzle, position):
                lines_to[after] += lines
    return lines_to.total()
