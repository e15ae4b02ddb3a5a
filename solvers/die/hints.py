"""Die's hints."""

from collections.abc import Sequence

from solvers.coach.advice import Advice
from solvers.coach.hints import idea, next_move
from solvers.die.puzzle import EXIT, TARGETS, DiePuzzle, Progress
from solvers.die.rolling import DIRECTIONS, OPPOSITES, ROLLS, mark_of, square_of
from solvers.puzzle import Move


@idea.register
def _idea(puzzle: DiePuzzle, position: Progress, line: Sequence[Move]) -> Advice:
    """Which face is needed next, and from which side."""
    reached = position[1]
    for move in line:
        before, position = position, puzzle.play(position, move)
        if position[1] > reached:
            break
    side, target = DIRECTIONS[OPPOSITES[move]], TARGETS[reached]
    marks = (mark_of(square_of(before[0])), mark_of(square_of(position[0])))
    if target == EXIT:
        return Advice(f"Any face will do for the exit. Come onto it from the {side}.", marks)
    return Advice(f"Gold {target} needs the {target} on top. Come onto it from the {side}.", marks)


@next_move.register
def _next_move(puzzle: DiePuzzle, position: Progress, move: Move) -> Advice:
    return Advice(f"Roll {DIRECTIONS[move]}.", (mark_of(square_of(ROLLS[position[0]][move])),))
