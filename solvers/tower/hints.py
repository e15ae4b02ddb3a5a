"""Tower's hints."""

from collections.abc import Sequence

from solvers.coach.advice import Advice
from solvers.coach.hints import idea, next_move
from solvers.puzzle import Move
from solvers.tower.puzzle import BALL_NAMES, MOVES, PEG_NAMES, Pegs, TowerPuzzle


@idea.register
def _idea(puzzle: TowerPuzzle, position: Pegs, line: Sequence[Move]) -> Advice:
    """Which ball is the first to make its last move."""
    last_moves = {}
    for index, move in enumerate(line):
        source, peg = MOVES[move]
        last_moves[position[source][-1]] = (index, peg)
        position = puzzle.play(position, move)
    ball = min(last_moves, key=last_moves.__getitem__)
    name = PEG_NAMES[last_moves[ball][1]]
    sentence = f"The {BALL_NAMES[ball]} is the next to settle for good, on the {name} peg."
    return Advice(sentence, (f"ball:{ball}",))


@next_move.register
def _next_move(puzzle: TowerPuzzle, position: Pegs, move: Move) -> Advice:
    source, peg = MOVES[move]
    ball = position[source][-1]
    sentence = f"Move the {BALL_NAMES[ball]} to the {PEG_NAMES[peg]} peg."
    return Advice(sentence, (f"ball:{ball}", f"peg:{peg}"))
