"""Puzzles for training: graded by the model of people, and disguised when they come back."""

from collections.abc import Callable, Iterable, Sequence
from functools import singledispatch
from typing import NamedTuple

from solvers.coach.mistakes import first_mistake, temptations
from solvers.people.difficulty import difficulty
from solvers.puzzle import Move, Puzzle, PuzzleJson
from solvers.seeded import Stream


class Graded(NamedTuple):
    puzzle: PuzzleJson
    difficulty: float
    temptations: dict[str, float]


def generate_graded(
    generate_one: Callable[[str, int], PuzzleJson],
    parse: Callable[[object], Puzzle],
    seeds: Iterable[str],
    par: int,
) -> list[Graded]:
    """A puzzle for each seed, or none if the game has no such par."""
    try:
        puzzles = [generate_one(seed, par) for seed in seeds]
    except ValueError:
        return []
    return [Graded(each, difficulty(parse(each)), temptations(parse(each))) for each in puzzles]


def study_misses(misses: Iterable[tuple[Puzzle, Sequence[Move]]]) -> list[tuple[float, str]]:
    """Each one's difficulty, and the name of its mistake's theme if the coach knows one."""
    found = [(puzzle, first_mistake(puzzle, moves)) for puzzle, moves in misses]
    return [
        (difficulty(puzzle), mistake.theme.name if mistake else "") for puzzle, mistake in found
    ]


@singledispatch
def disguised(puzzle: Puzzle, stream: Stream) -> Puzzle:
    """The same problem with another look. A game that registers no disguise gives it as it was."""
    return puzzle
