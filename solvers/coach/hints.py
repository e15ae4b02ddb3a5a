"""Hints. Both follow one best line from the position, so the second agrees with the first."""

from collections.abc import Sequence
from functools import singledispatch

from solvers.coach.advice import Advice
from solvers.language import gettext as _
from solvers.language import ngettext
from solvers.puzzle import Move, Position, Puzzle


@singledispatch
def idea(puzzle: Puzzle, position: Position, line: Sequence[Move]) -> Advice:
    """What to think about, without giving a move away."""
    if len(line) == 1:
        return Advice(_("One move will do it."))
    sentence = ngettext(
        "The goal is %(count)s move away. Work back from it: which move comes last?",
        "The goal is %(count)s moves away. Work back from it: which move comes last?",
        len(line),
    )
    return Advice(sentence % {"count": len(line)})


@singledispatch
def next_move(puzzle: Puzzle, position: Position, move: Move) -> Advice:
    return Advice(_("The next move is “%(move)s”.") % {"move": move}, marks=(move,))
