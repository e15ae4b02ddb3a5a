"""Exact breadth-first search, for any game.

A game that knows a faster way to the same answers may register it on `best_line` and `distance`.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, singledispatch
from typing import TypeVar

from solvers.language import gettext, gettext_noop
from solvers.puzzle import Move, Position, Puzzle, PuzzleJson, UnsolvableError

P = TypeVar("P", bound=Position)

UNSOLVABLE = gettext_noop("No line of moves reaches the goal.")


@singledispatch
def best_line(puzzle: Puzzle) -> list[Move]:
    """The shortest solution; among equals, the first in the order of `successors`."""
    came_from: dict[Position, tuple[Position, Move] | None] = {puzzle.start: None}
    queue = deque([puzzle.start])
    while queue:
        position = queue.popleft()
        if puzzle.is_solved(position):
            return _line_to(position, came_from)
        for move, after in puzzle.successors(position):
            if after not in came_from:
                came_from[after] = (position, move)
                queue.append(after)
    raise UnsolvableError(gettext(UNSOLVABLE))


def _line_to(
    position: Position, came_from: dict[Position, tuple[Position, Move] | None]
) -> list[Move]:
    line = []
    while step := came_from[position]:
        position, move = step
        line.append(move)
    return line[::-1]


def best_line_from(puzzle: Puzzle, position: Position) -> list[Move]:
    """The shortest solution from a position that play can reach. Raises UnsolvableError."""
    remaining = distance(puzzle, position)
    if remaining is None:
        raise UnsolvableError(gettext(UNSOLVABLE))
    line = []
    for _ in range(remaining):
        move, position = next(best_moves(puzzle, position))
        line.append(move)
    return line


def best_moves(puzzle: Puzzle, position: Position) -> Iterator[tuple[Move, Position]]:
    """The successors that are a move nearer to the goal."""
    if remaining := distance(puzzle, position):
        for move, after in puzzle.successors(position):
            if distance(puzzle, after) == remaining - 1:
                yield move, after


@singledispatch
def distance(puzzle: Puzzle, position: Position) -> int | None:
    """The fewest moves to the goal from a position that play can reach; None if there is no way."""
    return _distances_to_goal(puzzle).get(position)


@lru_cache(maxsize=32)
def _distances_to_goal(puzzle: Puzzle) -> dict[Position, int]:
    # Not every move can be taken back, so the search from the goal needs the moves reversed.
    predecessors = defaultdict(list)

    def explore(position: Position) -> Iterator[Position]:
        for _, after in puzzle.successors(position):
            predecessors[after].append(position)
            yield after

    reachable = distances_from([puzzle.start], explore)
    return distances_from(filter(puzzle.is_solved, reachable), predecessors.__getitem__)


def distances_from(sources: Iterable[P], neighbours: Callable[[P], Iterable[P]]) -> dict[P, int]:
    """The steps from the nearest source to everything within reach, nearest first."""
    distances = dict.fromkeys(sources, 0)
    queue = deque(distances)
    while queue:
        here = queue.popleft()
        further = distances[here] + 1
        for there in neighbours(here):
            if there not in distances:
                distances[there] = further
                queue.append(there)
    return distances


def replay(puzzle: Puzzle, moves: Iterable[Move]) -> Position:
    """The position after these moves from the start. Raises IllegalMoveError."""
    position = puzzle.start
    for move in moves:
        position = puzzle.play(position, move)
    return position


def proven(puzzle: Puzzle, line: Sequence[Move], par: int) -> PuzzleJson:
    """A generated puzzle with its par, after replaying the line to check that it solves in par."""
    if len(line) != par or not puzzle.is_solved(replay(puzzle, line)):
        raise RuntimeError(f"{list(line)} does not solve {puzzle.to_json()} in {par} moves.")
    return {**puzzle.to_json(), "par": par}
