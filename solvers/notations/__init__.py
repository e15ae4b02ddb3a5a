"""Files of puzzles, as people save them. Each game adds its own notations to the JSON here."""

from solvers.notations.own_json import export
from solvers.notations.reader import MAX_PUZZLES, Problem, Reading, SolvedPuzzle, read_puzzles
from solvers.notations.text import MAX_BYTES

__all__ = [
    "MAX_BYTES",
    "MAX_PUZZLES",
    "Problem",
    "Reading",
    "SolvedPuzzle",
    "export",
    "read_puzzles",
]
