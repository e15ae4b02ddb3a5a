"""The rolling die. This package is a `solvers.puzzle.Solver`."""

from solvers.die import disguise, habits, hints, mistakes
from solvers.die.generator import GENERATOR, generate, generate_one
from solvers.die.notations import NOTATIONS
from solvers.die.puzzle import DiePuzzle, essence, is_move, parse

__all__ = [
    "GENERATOR",
    "NOTATIONS",
    "DiePuzzle",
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
