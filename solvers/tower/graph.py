"""Distances between Tower positions.

Colours are only names, so renaming the balls changes no distance. One search from each
*shape*, a position whose balls read 0, 1, 2… across the pegs, therefore answers every puzzle on
those pegs, and there are 21 shapes at most.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement

from solvers.puzzle import Move, UnsolvableError
from solvers.search import UNSOLVABLE, distances_from
from solvers.tower.puzzle import Heights, Pegs, TowerPuzzle, legal_moves


def shapes(heights: Heights, balls: int) -> list[Pegs]:
    row = tuple(range(balls))
    cuts = combinations_with_replacement(range(balls + 1), 2)
    splits = [(row[:left], row[left:right], row[right:]) for left, right in cuts]
    return [pegs for pegs in splits if fits(pegs, heights)]


def fits(pegs: Pegs, heights: Heights) -> bool:
    return all(len(peg) <= height for peg, height in zip(pegs, heights, strict=True))


@lru_cache(maxsize=64)
def distances_to(heights: Heights, goal: Pegs) -> Mapping[Pegs, int]:
    # Every move can be taken back, so the way to the goal is as long as the way from it.
    return distances_from([goal], lambda pegs: _neighbours(heights, pegs))


@lru_cache(maxsize=4096)
def _neighbours(heights: Heights, pegs: Pegs) -> tuple[Pegs, ...]:
    return tuple(after for _, after in legal_moves(heights, pegs))


def recoloured(puzzle: TowerPuzzle, colours: Sequence[int]) -> TowerPuzzle:
    """The same puzzle with each ball b renamed `colours[b]`."""
    start, goal = (
        tuple(tuple(colours[ball] for ball in peg) for peg in pegs)
        for pegs in (puzzle.start, puzzle.goal)
    )
    return TowerPuzzle(puzzle.heights, start, goal)


def canonical(puzzle: TowerPuzzle) -> TowerPuzzle:
    """The recolouring whose goal is a shape. Puzzles that differ only in colour share it."""
    order = list(chain(*puzzle.goal))
    return recoloured(puzzle, [order.index(ball) for ball in range(len(order))])


def solve(puzzle: TowerPuzzle) -> list[Move]:
    """The same line as `search.best_line`, read from the shared distances."""
    puzzle = canonical(puzzle)
    distances = distances_to(puzzle.heights, puzzle.goal)
    if puzzle.start not in distances:
        raise UnsolvableError(UNSOLVABLE)
    line, pegs = [], puzzle.start
    while pegs != puzzle.goal:
        move, pegs = min(puzzle.successors(pegs), key=lambda step: distances[step[1]])
        line.append(move)
    return line
