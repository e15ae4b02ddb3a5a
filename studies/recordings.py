"""Recordings of people at Tower. docs/difficulty.md gives their source and their format."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from solvers import tower
from solvers.puzzle import Move, Puzzle, PuzzleJson


class Trial(NamedTuple):
    description: PuzzleJson
    puzzle: Puzzle
    moves: list[Move]
    at_ms: list[int]
    in_par: bool


class _Trial(msgspec.Struct):
    puzzle: str
    moves: str
    at_ms: list[int]
    solved: bool


class _Person(msgspec.Struct):
    trials: list[_Trial]


class _File(msgspec.Struct):
    puzzles: dict[str, dict[str, Any]]
    people: list[_Person]


def read_people(path: Path) -> list[list[Trial]]:
    """Each person's trials, in the order played. Raises OSError or ValueError."""
    file = msgspec.json.decode(path.read_bytes(), type=_File)

    def trial(recorded: _Trial) -> Trial:
        description, moves = file.puzzles[recorded.puzzle], recorded.moves.split()
        in_par = recorded.solved and len(moves) == description["par"]
        return Trial(description, tower.parse(description), moves, recorded.at_ms, in_par)

    return [[trial(recorded) for recorded in person.trials] for person in file.people]
