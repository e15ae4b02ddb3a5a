"""The Tower of London. This package is a `solvers.puzzle.Solver`."""

from solvers.tower import disguise, habits, hints, mistakes
from solvers.tower.generator import GENERATOR, generate, generate_one
from solvers.tower.graph import essence
from solvers.tower.notations import NOTATIONS
from solvers.tower.puzzle import TowerPuzzle, is_move, parse

__all__ = [
    "GENERATOR",
    "NOTATIONS",
    "TowerPuzzle",
    "disguise",
    "essence",
    "generate",
    "generate_one",
    "habits",
    "hints",
    "is_move",
    "mistakes",
    "parse",
]
