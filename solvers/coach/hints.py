"""Hints. Both follow one best line from the position, so the second agrees with the first."""

from collections.abc import Sequence
from functools import singledispatch

from solvers.coach.advice import Advice
from solvers.puzzle import Move, Position, Puzzle


@singledispatch
def idea(puzzle: Puzzle, position: Position, line: Sequence[Move]) -> Advice:
    """What to think about, without giving a move away."""
    if len(line) == 1:
        return Advice("One move will do it.")
    return Advice(f"The goal is {len(line)} moves away. Work back from it: which move comes last?")


@singledispatch
def next_move(puzzle: Puzzle, position: Position, move: Move) -> Advice:
    return Advice(f"The next move is “{move}”.", marks=(move,))
