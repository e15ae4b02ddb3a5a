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
from solvers.fields import isolated, quoted, require_fields, whole_numbers
from solvers.language import gettext as _
from solvers.language import gettext_noop, ngettext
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
            raise IllegalMoveError(_("The die is already home."))
        after = ROLLS[pose].get(move)
        if after is None:
            raise IllegalMoveError(_("The die cannot roll off the grid."))
        mark = self.squares[square_of(after)]
        if mark == WALL:
            raise IllegalMoveError(_("The die cannot roll onto a wall."))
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
        message = _("The grid must be a list of rows of text, not %(value)s.")
        raise BadPuzzleError(message % {"value": quoted(rows)})
    if len(rows) != HEIGHT:
        message = ngettext(
            "The grid must have %(count)s row, not %(found)s.",
            "The grid must have %(count)s rows, not %(found)s.",
            HEIGHT,
        )
        raise BadPuzzleError(message % {"count": HEIGHT, "found": len(rows)})
    for number, row in enumerate(rows, 1):
        _check_row(number, row)
    squares = "".join(rows)
    for mark in MARK_NAMES:
        if (count := squares.count(mark)) != 1:
            raise BadPuzzleError(_repeated(mark) if count else _missing(mark))
    return squares


def _missing(mark: str) -> str:
    if mark == START:
        return _("The grid has no start (S).")
    if mark == EXIT:
        return _("The grid has no exit (X).")
    return _("The grid has no gold square %(number)s.") % {"number": mark}


def _repeated(mark: str) -> str:
    if mark == START:
        return _("The grid has more than one start (S).")
    if mark == EXIT:
        return _("The grid has more than one exit (X).")
    return _("The grid has more than one gold square %(number)s.") % {"number": mark}


def _check_row(number: int, row: str) -> None:
    if len(row) != WIDTH:
        message = ngettext(
            "Row %(number)s of the grid, %(row)s, must have %(count)s square, not %(found)s.",
            "Row %(number)s of the grid, %(row)s, must have %(count)s squares, not %(found)s.",
            WIDTH,
        )
        raise BadPuzzleError(
            message % {"number": number, "row": quoted(row), "count": WIDTH, "found": len(row)}
        )
    for mark in row:
        if mark not in MARK_NAMES and mark not in (WALL, PLAIN):
            # Translators: marks is "S 1 2 3 4 X # .", whose dot is a mark too, so add no full stop.
            message = _("Row %(number)s of the grid has %(mark)s; a square is one of %(marks)s")
            marks = isolated(" ".join([*MARK_NAMES, WALL, PLAIN]))
            raise BadPuzzleError(message % {"number": number, "mark": quoted(mark), "marks": marks})


def _parse_die(values: object) -> Die:
    refusal = gettext_noop("The die must be a list of whole numbers, not %(value)s.")
    die = whole_numbers(values, refusal=refusal)
    if die not in DICE:
        message = _(
            "The die must be three different faces from 1 to 6, no two of them opposite "
            "(adding to 7), not %(value)s."
        )
        raise BadPuzzleError(message % {"value": quoted(die)})
    return die
