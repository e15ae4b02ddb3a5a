"""Tower's moves, and its puzzles in the product's own notation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, permutations
from typing import TypeAlias

from solvers.fields import quoted, require_fields, whole_numbers
from solvers.puzzle import BadPuzzleError, IllegalMoveError, Move, PuzzleJson

Heights: TypeAlias = tuple[int, ...]
Pegs: TypeAlias = tuple[tuple[int, ...], ...]
"""A position: pegs left to right, each with its balls bottom to top."""

PEG_NAMES = ("left", "middle", "right")
BALL_NAMES = ("red triangle", "green square", "blue ring", "yellow star", "purple cross")
MAX_HEIGHT = 6
MIN_BALLS, MAX_BALLS = 2, 5
MOVES = {f"{source}{target}": (source, target) for source, target in permutations(range(3), 2)}


@dataclass(frozen=True, slots=True)
class TowerPuzzle:
    heights: Heights
    start: Pegs
    goal: Pegs

    def play(self, position: Pegs, move: Move) -> Pegs:
        if move not in MOVES:
            raise IllegalMoveError("A ball moves from one of the three pegs to another.")
        source, target = MOVES[move]
        if not position[source]:
            raise IllegalMoveError(f"The {PEG_NAMES[source]} peg has no ball to lift.")
        if len(position[target]) >= self.heights[target]:
            raise IllegalMoveError(f"The {PEG_NAMES[target]} peg is full.")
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
    heights = whole_numbers(values, "The heights")
    if len(heights) != len(PEG_NAMES) or not all(1 <= height <= MAX_HEIGHT for height in heights):
        raise BadPuzzleError(
            f"The heights must be three numbers from 1 to {MAX_HEIGHT}, not {quoted(heights)}."
        )
    return heights


def _parse_pegs(value: object, which: str, heights: Heights) -> Pegs:
    if not isinstance(value, list | tuple) or len(value) != len(PEG_NAMES):
        raise BadPuzzleError(f"The {which} must be a list of three pegs, not {quoted(value)}.")
    pegs = tuple(whole_numbers(peg, f"Each peg of the {which}") for peg in value)
    for name, peg, height in zip(PEG_NAMES, pegs, heights, strict=True):
        if len(peg) > height:
            raise BadPuzzleError(
                f"The {which} has {len(peg)} balls on the {name} peg, which holds {height}."
            )
    return pegs


def _check_balls(start: list[int], goal: list[int]) -> None:
    for which, balls in (("start", start), ("goal", goal)):
        if len(set(balls)) != len(balls):
            raise BadPuzzleError(f"The {which} has the same ball twice.")
    if len(start) != len(goal):
        raise BadPuzzleError(
            f"The start and the goal must have as many balls, not {len(start)} and {len(goal)}."
        )
    if start != goal:
        raise BadPuzzleError("The goal has a ball that the start does not have.")
    if not MIN_BALLS <= len(start) <= MAX_BALLS:
        raise BadPuzzleError(f"A puzzle has {MIN_BALLS} to {MAX_BALLS} balls, not {len(start)}.")
    if start[0] < 0 or start[-1] >= MAX_BALLS:
        raise BadPuzzleError(f"Balls are numbered from 0 to {MAX_BALLS - 1}, not {quoted(start)}.")
