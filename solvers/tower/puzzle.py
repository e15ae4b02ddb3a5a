"""Tower's moves, and its puzzles in the product's own notation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, permutations
from typing import TypeAlias

from solvers.fields import quoted, require_fields, whole_numbers
from solvers.language import gettext as _
from solvers.language import gettext_noop, ngettext
from solvers.puzzle import BadPuzzleError, IllegalMoveError, Move, PuzzleJson

Heights: TypeAlias = tuple[int, ...]
Pegs: TypeAlias = tuple[tuple[int, ...], ...]
"""A position: pegs left to right, each with its balls bottom to top."""

PEG_NAMES = ("left", "middle", "right")
BALL_NAMES = ("red triangle", "green square", "blue ring", "yellow star", "purple cross")
MAX_HEIGHT = 6
MIN_BALLS, MAX_BALLS = 2, 5
MOVES = {f"{source}{target}": (source, target) for source, target in permutations(range(3), 2)}

_EMPTY = (
    gettext_noop("The left peg has no ball to lift."),
    gettext_noop("The middle peg has no ball to lift."),
    gettext_noop("The right peg has no ball to lift."),
)
_FULL = (
    gettext_noop("The left peg is full."),
    gettext_noop("The middle peg is full."),
    gettext_noop("The right peg is full."),
)
_NOT_PEGS = {
    "start": gettext_noop("The start must be a list of three pegs, not %(value)s."),
    "goal": gettext_noop("The goal must be a list of three pegs, not %(value)s."),
}
_NOT_BALLS = {
    "start": gettext_noop("Each peg of the start must be a list of whole numbers, not %(value)s."),
    "goal": gettext_noop("Each peg of the goal must be a list of whole numbers, not %(value)s."),
}


@dataclass(frozen=True, slots=True)
class TowerPuzzle:
    heights: Heights
    start: Pegs
    goal: Pegs

    def play(self, position: Pegs, move: Move) -> Pegs:
        if move not in MOVES:
            raise IllegalMoveError(_("A ball moves from one of the three pegs to another."))
        source, target = MOVES[move]
        if not position[source]:
            raise IllegalMoveError(_(_EMPTY[source]))
        if len(position[target]) >= self.heights[target]:
            raise IllegalMoveError(_(_FULL[target]))
        return _moved(position, source, target)

    def successors(self, position: Pegs) -> Iterator[tuple[Move, Pegs]]:
        return legal_moves(self.heights, position)

    def is_solved(self, position: Pegs) -> bool:
        return position == self.goal

    def to_json(self) -> PuzzleJson:
        return {
            "heights": list(self.heights),
            "start": [list(peg) for peg in self.start],
            "goal": [list(peg) for peg in self.goal],
        }


def legal_moves(heights: Heights, pegs: Pegs) -> Iterator[tuple[Move, Pegs]]:
    for move, (source, target) in MOVES.items():
        if pegs[source] and len(pegs[target]) < heights[target]:
            yield move, _moved(pegs, source, target)


def _moved(pegs: Pegs, source: int, target: int) -> Pegs:
    after = list(pegs)
    after[source] = pegs[source][:-1]
    after[target] = pegs[target] + pegs[source][-1:]
    return tuple(after)


def is_move(text: str) -> bool:
    return len(text) == 2 and text.isascii() and text.isdigit()


def parse(data: object) -> TowerPuzzle:
    fields = require_fields(data, "heights", "start", "goal")
    heights = parse_heights(fields["heights"])
    start = _parse_pegs(fields["start"], "start", heights)
    goal = _parse_pegs(fields["goal"], "goal", heights)
    _check_balls(sorted(chain(*start)), sorted(chain(*goal)))
    return TowerPuzzle(heights, start, goal)


def parse_heights(values: object) -> Heights:
    refusal = gettext_noop("The heights must be a list of whole numbers, not %(value)s.")
    heights = whole_numbers(values, refusal=refusal)
    if len(heights) != len(PEG_NAMES) or not all(1 <= height <= MAX_HEIGHT for height in heights):
        message = _("The heights must be three numbers from 1 to %(most)s, not %(value)s.")
        raise BadPuzzleError(message % {"most": MAX_HEIGHT, "value": quoted(heights)})
    return heights


def _parse_pegs(value: object, which: str, heights: Heights) -> Pegs:
    if not isinstance(value, list | tuple) or len(value) != len(PEG_NAMES):
        raise BadPuzzleError(_(_NOT_PEGS[which]) % {"value": quoted(value)})
    pegs = tuple(whole_numbers(peg, refusal=_NOT_BALLS[which]) for peg in value)
    for index, (peg, height) in enumerate(zip(pegs, heights, strict=True)):
        if len(peg) > height:
            by_peg = _crowded_start(len(peg)) if which == "start" else _crowded_goal(len(peg))
            raise BadPuzzleError(by_peg[index] % {"count": len(peg), "height": height})
    return pegs


def _crowded_start(count: int) -> tuple[str, str, str]:
    return (
        ngettext(
            "The start has %(count)s ball on the left peg, which holds %(height)s.",
            "The start has %(count)s balls on the left peg, which holds %(height)s.",
            count,
        ),
        ngettext(
            "The start has %(count)s ball on the middle peg, which holds %(height)s.",
            "The start has %(count)s balls on the middle peg, which holds %(height)s.",
            count,
        ),
        ngettext(
            "The start has %(count)s ball on the right peg, which holds %(height)s.",
            "The start has %(count)s balls on the right peg, which holds %(height)s.",
            count,
        ),
    )


def _crowded_goal(count: int) -> tuple[str, str, str]:
    return (
        ngettext(
            "The goal has %(count)s ball on the left peg, which holds %(height)s.",
            "The goal has %(count)s balls on the left peg, which holds %(height)s.",
            count,
        ),
        ngettext(
            "The goal has %(count)s ball on the middle peg, which holds %(height)s.",
            "The goal has %(count)s balls on the middle peg, which holds %(height)s.",
            count,
        ),
        ngettext(
            "The goal has %(count)s ball on the right peg, which holds %(height)s.",
            "The goal has %(count)s balls on the right peg, which holds %(height)s.",
            count,
        ),
    )


def _check_balls(start: list[int], goal: list[int]) -> None:
    if len(set(start)) != len(start):
        raise BadPuzzleError(_("The start has the same ball twice."))
    if len(set(goal)) != len(goal):
        raise BadPuzzleError(_("The goal has the same ball twice."))
    if len(start) != len(goal):
        message = _(
            "The start and the goal must have as many balls, not %(in_start)s and %(in_goal)s."
        )
        raise BadPuzzleError(message % {"in_start": len(start), "in_goal": len(goal)})
    if start != goal:
        raise BadPuzzleError(_("The goal has a ball that the start does not have."))
    if not MIN_BALLS <= len(start) <= MAX_BALLS:
        message = ngettext(
            "A puzzle has %(least)s to %(count)s ball, not %(found)s.",
            "A puzzle has %(least)s to %(count)s balls, not %(found)s.",
            MAX_BALLS,
        )
        raise BadPuzzleError(
            message % {"least": MIN_BALLS, "count": MAX_BALLS, "found": len(start)}
        )
    if start[0] < 0 or start[-1] >= MAX_BALLS:
        message = _("Balls are numbered from 0 to %(most)s, not %(value)s.")
        raise BadPuzzleError(message % {"most": MAX_BALLS - 1, "value": quoted(start)})
