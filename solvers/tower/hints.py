"""Tower's hints."""

from collections.abc import Sequence

from solvers.coach.advice import Advice
from solvers.coach.hints import idea, next_move
from solvers.language import gettext as _
from solvers.puzzle import Move
from solvers.tower.naming import with_balls
from solvers.tower.puzzle import MOVES, Pegs, TowerPuzzle


@idea.register
def _idea(puzzle: TowerPuzzle, position: Pegs, line: Sequence[Move]) -> Advice:
    """Which ball is the first to make its last move."""
    last_moves = {}
    for index, move in enumerate(line):
        source, peg = MOVES[move]
        last_moves[position[source][-1]] = (index, peg)
        position = puzzle.play(position, move)
    ball = min(last_moves, key=last_moves.__getitem__)
    sentence = (
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        _("The %(ball)s is the next to settle for good, on the left peg."),
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        _("The %(ball)s is the next to settle for good, on the middle peg."),
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        _("The %(ball)s is the next to settle for good, on the right peg."),
    )[last_moves[ball][1]]
    return Advice(with_balls(sentence, ball=ball), (f"ball:{ball}",))


@next_move.register
def _next_move(puzzle: TowerPuzzle, position: Pegs, move: Move) -> Advice:
    source, peg = MOVES[move]
    ball = position[source][-1]
    sentence = (
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        _("Move the %(ball)s to the left peg."),
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        _("Move the %(ball)s to the middle peg."),
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        _("Move the %(ball)s to the right peg."),
    )[peg]
    return Advice(with_balls(sentence, ball=ball), (f"ball:{ball}", f"peg:{peg}"))
