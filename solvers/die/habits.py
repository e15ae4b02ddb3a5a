"""How people see Die: they head for the next target, and spare no thought for the one after it.

Nobody has been recorded at Die, so this is Tower's model carried over by analogy.
"""

from functools import lru_cache

from solvers.die.puzzle import TARGETS, WALL, DiePuzzle, Progress, counts
from solvers.die.rolling import DICE, ROLLS, Pose, Square, beside, pose_of, square_of
from solvers.people.options import Option, leads, options
from solvers.search import distances_from

# A roll towards the target and a roll away end two squares apart. That counts as one ball does.
_SQUARES_A_STEP = 2


@options.register
def _options(puzzle: DiePuzzle, previous: Progress | None, position: Progress) -> list[Option]:
    pose, reached = position
    rolls_to, squares_to = ways_to(puzzle.squares, TARGETS[reached])
    return [
        Option(
            move,
            after,
            leads(rolls_to.get(pose), rolls_to.get(after[0])),
            repeats=after == previous,
            looks_away=squares_to.get(square_of(after[0]), 0) / _SQUARES_A_STEP,
        )
        for move, after in puzzle.successors(position)
    ]


@lru_cache(maxsize=32)
def ways_to(squares: str, target: str) -> tuple[dict[Pose, int], dict[Square, int]]:
    """How far the target is from each pose, and how far it looks from each square."""
    square = squares.index(target)
    landings = [pose for die in DICE if counts(target, pose := pose_of(square, die))]
    return (
        distances_from(
            landings,
            lambda here: [to for to in ROLLS[here].values() if squares[square_of(to)] != WALL],
        ),
        distances_from(
            [square], lambda here: [to for _, to in beside(here) if squares[to] != WALL]
        ),
    )
