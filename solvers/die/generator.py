"""Die sets from a seed.

Audits regenerate old days, so what a version gives for a seed must never change.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.die.legs import Legs
from solvers.die.puzzle import MARK_NAMES, PLAIN, START, WALL, DiePuzzle
from solvers.die.rolling import SQUARES, STANDARD_DIE, STEPS, beside, roll
from solvers.puzzle import PuzzleJson
from solvers.search import best_line, distances_from, proven
from solvers.seeded import Stream

GENERATOR = "die-1"

SET_SIZE = 5
TRAPS = 2
WALL_COUNTS = range(2, 8)
DAILY_PARS = range(18, 27)
# Random grids rarely have a par outside this range, so finding one would take too long.
SINGLE_PARS = range(14, 41)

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
    return next(_candidates(Stream(seed, f"{GENERATOR}:one"), range(par, par + 1))).proven()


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


def _is_connected(squares: str) -> bool:
    within_reach = distances_from(
        [squares.index(START)],
        lambda here: [there for there in _BESIDE[here] if squares[there] != WALL],
    )
    return len(within_reach) == len(squares) - squares.count(WALL)
