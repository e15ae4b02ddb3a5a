"""How the moves from a position strike a person. A game may register its own account of that."""

from functools import singledispatch
from typing import NamedTuple

from solvers.puzzle import Move, Position, Puzzle
from solvers.search import distance


class Option(NamedTuple):
    move: Move
    after: Position
    leads: float
    """1/n for a move that begins the shortest way to an aim n moves off, and otherwise 0."""
    repeats: bool
    """Whether it takes back or redoes the move before."""
    looks_away: float = 0
    """How far from the goal it seems to leave the player."""


@singledispatch
def options(puzzle: Puzzle, previous: Position | None, position: Position) -> list[Option]:
    """For any game: the nearer the goal, the likelier a person is to see the way to it."""
    left = distance(puzzle, position)
    return [
        Option(move, after, leads(left, distance(puzzle, after)), repeats=after == previous)
        for move, after in puzzle.successors(position)
    ]


def leads(moves_left: int | None, moves_left_after: int | None) -> float:
    return 1 / moves_left if moves_left and moves_left_after == moves_left - 1 else 0
