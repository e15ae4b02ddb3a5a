"""Die's hints."""

from collections.abc import Sequence

from solvers.coach.advice import Advice
from solvers.coach.hints import idea, next_move
from solvers.die.puzzle import EXIT, TARGETS, DiePuzzle, Progress
from solvers.die.rolling import OPPOSITES, ROLLS, mark_of, square_of
from solvers.language import gettext as _
from solvers.puzzle import Move


@idea.register
def _idea(puzzle: DiePuzzle, position: Progress, line: Sequence[Move]) -> Advice:
    """Which face is needed next, and from which side."""
    reached = position[1]
    for move in line:
        before, position = position, puzzle.play(position, move)
        if position[1] > reached:
            break
    target = TARGETS[reached]
    marks = (mark_of(square_of(before[0])), mark_of(square_of(position[0])))
    if target == EXIT:
        face = _("Any face will do for the exit.")
    else:
        # Translators: "Gold 2" is the gold square numbered 2. The die must land on it with 2 up.
        face = _("Gold %(gold)s needs the %(gold)s on top.") % {"gold": target}
    return Advice(f"{face} {_way_in(OPPOSITES[move])}", marks)


def _way_in(side: Move) -> str:
    return {
        # Translators: "it" is a square, gold or the exit. North is the top of the board.
        "N": _("Come onto it from the north."),
        "E": _("Come onto it from the east."),
        "S": _("Come onto it from the south."),
        "W": _("Come onto it from the west."),
    }[side]


@next_move.register
def _next_move(puzzle: DiePuzzle, position: Progress, move: Move) -> Advice:
    sentence = {
        # Translators: Tip the die over onto the next square. It is not thrown.
        "N": _("Roll north."),
        "E": _("Roll east."),
        "S": _("Roll south."),
        "W": _("Roll west."),
    }[move]
    return Advice(sentence, (mark_of(square_of(ROLLS[position[0]][move])),))
