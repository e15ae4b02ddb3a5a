"""Distances between Tower positions.

Colours are only names, so renaming the balls changes no distance. One search from each
*shape*, a position whose balls read 0, 1, 2… across the pegs, therefore answers every puzzle on
those pegs, and there are 21 shapes at most.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement

from solvers.puzzle import Move
from solvers.search import best_line, best_line_from, distance, distances_from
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


def recoloured(pegs: Pegs, colours: Mapping[int, int] | Sequence[int]) -> Pegs:
    """The same position with each ball b renamed `colours[b]`."""
    return tuple(tuple(colours[ball] for ball in peg) for peg in pegs)


@distance.register
def _distance(puzzle: TowerPuzzle, position: Pegs) -> int | None:
    colours = {ball: place for place, ball in enumerate(chain(*puzzle.goal))}
    shape = recoloured(puzzle.goal, colours)
    return distances_to(puzzle.heights, shape).get(recoloured(position, colours))


@best_line.register
def _best_line(puzzle: TowerPuzzle) -> list[Move]:
    return best_line_from(puzzle, puzzle.start)
