"""The rolling die. This package is a `solvers.puzzle.Solver`."""

from solvers.die.generator import GENERATOR, generate, generate_one
from solvers.die.puzzle import DiePuzzle, is_move, parse

__all__ = ["GENERATOR", "DiePuzzle", "generate", "generate_one", "is_move", "parse"]
