"""Die's moves, and its puzzles in the product's own notation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from solvers.die.rolling import (
    DICE,
    HEIGHT,
    ROLLS,
    STEPS,
    WIDTH,
    Die,
    Pose,
    die_of,
    pose_of,
    square_of,
)
from solvers.fields import quoted, require_fields, whole_numbers
from solvers.puzzle import BadPuzzleError, IllegalMoveError, Move, PuzzleJson

Progress: TypeAlias = tuple[Pose, int]
"""A position: the die's pose, and how many of the targets it has reached."""

START, EXIT, WALL, PLAIN = "S", "X", "#", "."
GOLD = "1234"
TARGETS = GOLD + EXIT
MARK_NAMES = {START: "start (S)", **{n: f"gold square {n}" for n in GOLD}, EXIT: "exit (X)"}


@dataclass(frozen=True, slots=True)
class DiePuzzle:
    squares: str
    """The grid's rows, north to south, joined."""
    die: Die

    @property
    def start(self) -> Progress:
        return pose_of(self.squares.index(START), self.die), 0

    def play(self, position: Progress, move: Move) -> Progress:
        pose, reached = position
        if reached == len(TARGETS):
            raise IllegalMoveError("The die is already home.")
        after = ROLLS[pose].get(move)
        if after is None:
            raise IllegalMoveError("The die cannot roll off the grid.")
        mark = self.squares[square_of(after)]
        if mark == WALL:
            raise IllegalMoveError("The die cannot roll onto a wall.")
        return after, reached + (mark == TARGETS[reached] and counts(mark, after))

    def successors(self, position: Progress) -> Iterator[tuple[Move, Progress]]:
        pose, reached = position
        if reached == len(TARGETS):
            return
        target = TARGETS[reached]
        for move, after in ROLLS[pose].items():
            mark = self.squares[square_of(after)]
            if mark != WALL:
                yield move, (after, reached + (mark == target and counts(mark, after)))

    def is_solved(self, position: Progress) -> bool:
        return position[1] == len(TARGETS)

    def to_json(self) -> PuzzleJson:
        rows = [self.squares[row * WIDTH : (row + 1) * WIDTH] for row in range(HEIGHT)]
        return {"grid": rows, "die": list(self.die)}


def counts(target: str, pose: Pose) -> bool:
    """Whether this pose reaches the target: a gold square needs its number on top of the die."""
    return target == EXIT or die_of(pose)[0] == int(target)


def is_move(text: str) -> bool:
    return text in STEPS


def parse(data: object) -> DiePuzzle:
    fields = require_fields(data, "grid", "die")
    return DiePuzzle(_parse_grid(fields["grid"]), _parse_die(fields["die"]))


def essence(description: PuzzleJson) -> DiePuzzle:
    return parse(description)


def _parse_grid(rows: object) -> str:
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise BadPuzzleError(f"The grid must be a list of rows of text, not {quoted(rows)}.")
    if len(rows) != HEIGHT:
        raise BadPuzzleError(f"The grid must have {HEIGHT} rows, not {len(rows)}.")
    for number, row in enumerate(rows, 1):
        _check_row(number, row)
    squares = "".join(rows)
    for mark, name in MARK_NAMES.items():
        if (count := squares.count(mark)) != 1:
            raise BadPuzzleError(f"The grid has {'more than one' if count else 'no'} {name}.")
    return squares


def _check_row(number: int, row: str) -> None:
    if len(row) != WIDTH:
        raise BadPuzzleError(
            f"Row {number} of the grid, {quoted(row)}, must have {WIDTH} squares, not {len(row)}."
        )
    for mark in row:
        if mark not in MARK_NAMES and mark not in (WALL, PLAIN):
            raise BadPuzzleError(
                f"Row {number} of the grid has {quoted(mark)}; a square is one of S 1 2 3 4 X # ."
            )


def _parse_die(values: object) -> Die:
    die = whole_numbers(values, "The die")
    if die not in DICE:
        raise BadPuzzleError(
            "The die must be three different faces from 1 to 6, no two of them opposite "
            f"(adding to 7), not {quoted(die)}."
        )
    return die
