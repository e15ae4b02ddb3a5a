"""Distances between Tower positions.

Colours are only names, so renaming the balls changes no distance. One search from each
*shape*, a position whose balls read 0, 1, 2… across the pegs, therefore answers every puzzle on
those pegs, and there are 21 shapes at most.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement, permutations
from typing import NamedTuple

from solvers.puzzle import Move, PuzzleJson
from solvers.search import best_line, best_line_from, distance, distances_from
from solvers.tower.puzzle import Heights, Pegs, TowerPuzzle, legal_moves, parse

_NO_WAY = 255


class _Graph(NamedTuple):
    """Every position of some number of balls, on pegs tall enough to hold them all."""

    numbers: dict[Pegs, int]
    shapes: list[Pegs]
    neighbours: list[list[int]]


def shapes(heights: Heights, balls: int) -> list[Pegs]:
    row = tuple(range(balls))
    cuts = combinations_with_replacement(range(balls + 1), 2)
    splits = [(row[:left], row[left:right], row[right:]) for left, right in cuts]
    return [pegs for pegs in splits if fits(pegs, heights)]


def fits(pegs: Pegs, heights: Heights) -> bool:
    return all(len(peg) <= height for peg, height in zip(pegs, heights, strict=True))


def recoloured(pegs: Pegs, colours: Mapping[int, int] | Sequence[int]) -> Pegs:
    """The same position with each ball b renamed `colours[b]`."""
    return tuple(tuple(colours[ball] for ball in peg) for peg in pegs)


def essence(description: PuzzleJson) -> TowerPuzzle:
    """The puzzle with its balls renamed to make the goal a shape, so recolourings are equal."""
    puzzle = parse(description)
    colours = _renaming(puzzle.goal)
    return TowerPuzzle(
        puzzle.heights, recoloured(puzzle.start, colours), recoloured(puzzle.goal, colours)
    )


def distances_to(heights: Heights, goal: Pegs) -> dict[Pegs, int]:
    """Every position that can reach a shape, with the moves that it takes."""
    table = _table(heights, goal)
    numbers = _graph(_count_balls(goal)).numbers
    return {pegs: table[number] for pegs, number in numbers.items() if table[number] != _NO_WAY}


@distance.register
def _distance(puzzle: TowerPuzzle, position: Pegs) -> int | None:
    colours, table = _lookup(puzzle)
    moves = table[_graph(len(colours)).numbers[recoloured(position, colours)]]
    return None if moves == _NO_WAY else moves


@best_line.register
def _best_line(puzzle: TowerPuzzle) -> list[Move]:
    return best_line_from(puzzle, puzzle.start)


@lru_cache(maxsize=256)
def _lookup(puzzle: TowerPuzzle) -> tuple[dict[int, int], bytes]:
    """The renaming that turns the puzzle's goal into a shape, and the distances to that shape."""
    colours = _renaming(puzzle.goal)
    return colours, _table(puzzle.heights, recoloured(puzzle.goal, colours))


@cache
def _table(heights: Heights, goal: Pegs) -> bytes:
    """Each position's distance to the goal, as one byte so that all tables fit in a few MB."""
    balls = _count_balls(goal)
    graph, fitting = _graph(balls), set(shapes(heights, balls))
    allowed = [shape in fitting for shape in graph.shapes]
    # Every move can be taken back, so the way to the goal is as long as the way from it.
    found = distances_from(
        [graph.numbers[goal]], lambda here: filter(allowed.__getitem__, graph.neighbours[here])
    )
    return bytes(found.get(number, _NO_WAY) for number in range(len(allowed)))


@cache
def _graph(balls: int) -> _Graph:
    tall = (balls, balls, balls)
    shape_of = {
        recoloured(shape, colours): shape
        for shape in shapes(tall, balls)
        for colours in permutations(range(balls))
    }
    numbers = {pegs: number for number, pegs in enumerate(shape_of)}
    neighbours = [[numbers[after] for _, after in legal_moves(tall, pegs)] for pegs in numbers]
    return _Graph(numbers, list(shape_of.values()), neighbours)


def _renaming(pegs: Pegs) -> dict[int, int]:
    return {ball: place for place, ball in enumerate(chain(*pegs))}


def _count_balls(pegs: Pegs) -> int:
    return sum(map(len, pegs))
