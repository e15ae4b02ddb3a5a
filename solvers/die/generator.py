"""Die sets from a seed.

Audits regenerate old days, so what a version gives for a seed must never change.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from solvers.die.legs import Legs
from solvers.die.puzzle import GOLD, MARK_NAMES, PLAIN, START, TARGETS, WALL, DiePuzzle, counts
from solvers.die.rolling import (
    ROLLS,
    SQUARES,
    STANDARD_DIE,
    STEPS,
    beside,
    pose_of,
    roll,
    square_of,
)
from solvers.puzzle import PuzzleJson
from solvers.search import best_line, distances_from, proven
from solvers.seeded import Stream

GENERATOR = "die-1"

SET_SIZE = 5
TRAPS = 2
WALL_COUNTS = range(2, 8)
DAILY_PARS = range(18, 27)
# Random grids rarely have a par outside this range, so finding one would take too long.
_SCATTERED_PARS = range(18, 41)
SINGLE_PARS = range(6, _SCATTERED_PARS.stop)

_ORIENTATIONS = sorted(distances_from([STANDARD_DIE], lambda die: [roll(die, m) for m in STEPS]))
_BESIDE = [[there for _, there in beside(square)] for square in SQUARES]


class Candidate(NamedTuple):
    puzzle: DiePuzzle
    par: int
    is_trap: bool

    def proven(self) -> PuzzleJson:
        return proven(self.puzzle, best_line(self.puzzle), self.par)


def generate(seed: str, generator: str) -> list[PuzzleJson]:
    if generator != GENERATOR:
        raise ValueError(f"Unknown Die generator {generator!r}; this release has {GENERATOR}.")
    stream = Stream(seed, generator)
    candidates = _candidates(stream, DAILY_PARS)
    chosen: list[Candidate] = []
    while len(chosen) < SET_SIZE:
        candidate = next(candidates)
        if candidate.is_trap or sum(not other.is_trap for other in chosen) < SET_SIZE - TRAPS:
            chosen.append(candidate)
    # A trap is a puzzle where reaching each target as soon as possible misses par. Traps tend to
    # be found last, so shuffle first, or players could spot them by their order among equal pars.
    shuffled = stream.sample(chosen, SET_SIZE)
    return [candidate.proven() for candidate in sorted(shuffled, key=lambda each: each.par)]


def generate_one(seed: str, par: int) -> PuzzleJson:
    if par not in SINGLE_PARS:
        raise ValueError(
            f"A generated Die puzzle has a par from {SINGLE_PARS[0]} to {SINGLE_PARS[-1]}, "
            f"not {par}."
        )
    stream = Stream(seed, f"{GENERATOR}:one")
    if par in _SCATTERED_PARS:
        return next(_candidates(stream, range(par, par + 1))).proven()
    while True:
        puzzle = _lay_out(stream, par)
        if puzzle and Legs(puzzle).par() == par:
            return proven(puzzle, best_line(puzzle), par)


def _candidates(stream: Stream, pars: range) -> Iterator[Candidate]:
    while True:
        puzzle = _scatter(stream)
        if not _is_connected(puzzle.squares):
            continue
        legs = Legs(puzzle)
        par = legs.par()
        if par is not None and par in pars:
            yield Candidate(puzzle, par, is_trap=legs.greedy_length() != par)


def _scatter(stream: Stream) -> DiePuzzle:
    marks = [*MARK_NAMES, *WALL * stream.choice(WALL_COUNTS)]
    placed = dict(zip(stream.sample(SQUARES, len(marks)), marks, strict=True))
    squares = "".join(placed.get(square, PLAIN) for square in SQUARES)
    return DiePuzzle(squares, stream.choice(_ORIENTATIONS))


def _lay_out(stream: Stream, moves: int) -> DiePuzzle | None:
    """A grid that a route of so many moves solves, made by putting each target on the way."""
    start, *walls = stream.sample(SQUARES, 1 + stream.choice(WALL_COUNTS))
    marks = [START if square == start else WALL if square in walls else PLAIN for square in SQUARES]
    if not _is_connected("".join(marks)):
        return None
    die = stream.choice(_ORIENTATIONS)
    pose = pose_of(start, die)
    stops = [0, *sorted(stream.sample(range(1, moves), len(GOLD))), moves]
    for target, (earlier, later) in zip(TARGETS, pairwise(stops), strict=True):
        ends = {pose}
        for _ in range(later - earlier):
            ends = {to for end in ends for to in ROLLS[end].values() if square_of(to) not in walls}
        landings = [end for end in ends if marks[square_of(end)] == PLAIN and counts(target, end)]
        if not landings:
            return None
        pose = stream.choice(sorted(landings))
        marks[square_of(pose)] = target
    return DiePuzzle("".join(marks), die)


def _is_connected(squares: str) -> bool:
    within_reach = distances_from(
        [squares.index(START)],
        lambda here: [there for there in _BESIDE[here] if squares[there] != WALL],
    )
    return len(within_reach) == len(squares) - squares.count(WALL)
