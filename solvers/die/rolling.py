"""How a die rolls over an empty grid."""

from collections.abc import Iterator
from itertools import permutations
from typing import TypeAlias

from solvers.puzzle import Move

Die: TypeAlias = tuple[int, ...]
"""The top face, then the faces that come on top after a roll north and after a roll east."""
Square: TypeAlias = int
"""Counted from 0 in reading order, north-west first."""
Pose: TypeAlias = int
"""A square and the way the die lies on it. Searches are much faster over plain numbers."""

WIDTH, HEIGHT = 5, 6
SQUARES = range(WIDTH * HEIGHT)
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
DIRECTIONS = {"N": "north", "E": "east", "S": "south", "W": "west"}
OPPOSITES = {"N": "S", "E": "W", "S": "N", "W": "E"}
STANDARD_DIE: Die = (1, 2, 3)

# The 24 ways that a die can lie, and the 24 of its mirror image.
DICE: list[Die] = [
    (top, north, east)
    for top, north, east in permutations(range(1, 7), 3)
    if 7 not in (top + north, top + east, north + east)
]
_DIE_NUMBERS = {die: number for number, die in enumerate(DICE)}


def roll(die: Die, move: Move) -> Die:
    top, north, east = die
    return {
        "N": (north, 7 - top, east),
        "S": (7 - north, top, east),
        "E": (east, north, 7 - top),
        "W": (7 - east, north, top),
    }[move]


def beside(square: Square) -> Iterator[tuple[Move, Square]]:
    row, column = divmod(square, WIDTH)
    for move, (down, right) in STEPS.items():
        if 0 <= row + down < HEIGHT and 0 <= column + right < WIDTH:
            yield move, square + down * WIDTH + right


def mark_of(square: Square) -> str:
    """What the board calls the square."""
    return "{}:{}".format(*divmod(square, WIDTH))


def pose_of(square: Square, die: Die) -> Pose:
    return square * len(DICE) + _DIE_NUMBERS[die]


def square_of(pose: Pose) -> Square:
    return pose // len(DICE)


def die_of(pose: Pose) -> Die:
    return DICE[pose % len(DICE)]


ROLLS: list[dict[Move, Pose]] = [
    {move: pose_of(there, roll(die, move)) for move, there in beside(square)}
    for square in SQUARES
    for die in DICE
]
"""For each pose, where every roll that stays on the grid leads."""
