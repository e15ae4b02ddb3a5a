"""Read a whole file: tell its notation, solve each puzzle, and collect all that is wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from solvers.notations.own_json import OWN_JSON
from solvers.notations.source import Entry, Notation, PuzzleFile
from solvers.notations.text import decode, is_blank, stated_par
from solvers.puzzle import BadPuzzleError, Move, PuzzleJson, Solver
from solvers.search import best_line

MAX_PUZZLES = 10_000


class Problem(NamedTuple):
    place: str | None
    """Such as "line 3" or, in a JSON array, "puzzle 3"; None for the file as a whole."""
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class SolvedPuzzle(NamedTuple):
    place: str
    puzzle: PuzzleJson
    """In the product's own notation, with the par that search proved."""
    solution: list[Move]
    stated_par: int | None

    @property
    def par(self) -> int:
        return len(self.solution)

    @property
    def warning(self) -> Problem | None:
        if self.stated_par in (None, self.par):
            return None
        return Problem(self.place, f"The stated par is {self.stated_par}, but par is {self.par}.")


@dataclass
class Reading:
    notation: str | None = None
    puzzles: list[SolvedPuzzle] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the reader had to assume, such as that a line is a heading."""

    @property
    def warnings(self) -> list[Problem]:
        return [solved.warning for solved in self.puzzles if solved.warning]


def read_puzzles(
    solver: Solver,
    content: bytes | str,
    options: Mapping[str, str | None] | None = None,
    *,
    limit: int = MAX_PUZZLES,
) -> Reading:
    """Everything in a file of that game's puzzles. Bad input is reported, never raised.

    The options go to the game's notations. One that is None or blank counts as not given.
    """
    given = {
        name: value.strip() for name, value in (options or {}).items() if value and value.strip()
    }
    try:
        source = PuzzleFile(decode(content), given)
        notation = _recognise(solver, source)
        entries = _entries(notation, source, limit)
    except BadPuzzleError as error:
        return Reading(problems=[Problem(None, str(error))])

    reading = Reading(notation.name, notes=source.notes)
    for entry in entries:
        try:
            reading.puzzles.append(_solve(solver, entry))
        except BadPuzzleError as error:
            reading.problems.append(Problem(entry.place, str(error)))
    for name in source.options:
        if name not in source.used_options:
            source.note(f"The {name} given were not used, as nothing in this file needs them.")
    return reading


def _recognise(solver: Solver, source: PuzzleFile) -> Notation:
    if is_blank(source.text.replace("\n", "")):
        raise BadPuzzleError("The file is empty.")
    notations = [*solver.NOTATIONS, OWN_JSON]
    for notation in notations:
        if notation.recognises(source):
            return notation
    names = ", ".join(notation.name for notation in notations)
    raise BadPuzzleError(f"The file is in none of this game's notations: {names}.")


def _entries(notation: Notation, source: PuzzleFile, limit: int) -> list[Entry]:
    entries = list(islice(notation.entries(source), limit + 1))
    if not entries:
        raise BadPuzzleError("The file holds no puzzles.")
    if len(entries) > limit:
        raise BadPuzzleError(f"The file holds more than {limit:,} puzzles. Split it into several.")
    return entries


def _solve(solver: Solver, entry: Entry) -> SolvedPuzzle:
    data = entry.translate()
    puzzle = solver.parse(data)
    claim = stated_par(data.get("par") if isinstance(data, dict) else None)
    line = best_line(puzzle)
    return SolvedPuzzle(entry.place, {**puzzle.to_json(), "par": len(line)}, line, claim)
