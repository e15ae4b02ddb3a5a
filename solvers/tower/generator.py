"""Tower sets from a seed.

Audits regenerate old days, so what a version gives for a seed must never change.
"""

from functools import cache
from typing import NamedTuple

from solvers.puzzle import PuzzleJson
from solvers.search import best_line, proven
from solvers.seeded import Stream
from solvers.tower.graph import distances_to, recoloured, shapes
from solvers.tower.puzzle import Heights, Pegs, TowerPuzzle

GENERATOR = "tower-1"


class Stage(NamedTuple):
    balls: int
    heights: Heights
    puzzles_by_par: dict[int, int]


STAGES = (
    Stage(3, (3, 2, 1), {2: 2, 3: 2, 4: 2, 5: 2}),
    Stage(4, (4, 3, 2), {5: 3, 6: 4, 7: 4, 8: 3}),
    Stage(5, (5, 4, 3), {8: 2, 9: 3, 10: 8, 11: 10, 12: 15}),
)
LARGEST_PAR = 13


def generate(seed: str, generator: str) -> list[PuzzleJson]:
    if generator != GENERATOR:
        raise ValueError(f"Unknown Tower generator {generator!r}; this release has {GENERATOR}.")
    stream = Stream(seed, generator)
    return [
        puzzle
        for stage in STAGES
        for par, count in stage.puzzles_by_par.items()
        for puzzle in _draw(stream, stage, par, count)
    ]


def generate_one(seed: str, par: int) -> PuzzleJson:
    """A puzzle of that par, from the first stage that goes up to that par, or else the last."""
    if not 1 <= par <= LARGEST_PAR:
        raise ValueError(f"A generated Tower puzzle has a par from 1 to {LARGEST_PAR}, not {par}.")
    stage = next((stage for stage in STAGES if par <= max(stage.puzzles_by_par)), STAGES[-1])
    return _draw(Stream(seed, f"{GENERATOR}:one"), stage, par, 1)[0]


def _draw(stream: Stream, stage: Stage, par: int, count: int) -> list[PuzzleJson]:
    puzzles = []
    for start, goal in stream.sample(_problems(stage.heights, stage.balls, par), count):
        colours = stream.sample(range(stage.balls), stage.balls)
        puzzle = TowerPuzzle(stage.heights, recoloured(start, colours), recoloured(goal, colours))
        puzzles.append(proven(puzzle, best_line(puzzle), par))
    return puzzles


@cache
def _problems(heights: Heights, balls: int, par: int) -> tuple[tuple[Pegs, Pegs], ...]:
    """Every start and goal that lie par moves apart, in one colouring each."""
    return tuple(
        (start, goal)
        for goal in shapes(heights, balls)
        for start in sorted(pegs for pegs, far in distances_to(heights, goal).items() if far == par)
    )
