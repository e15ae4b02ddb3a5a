"""Read a whole file: tell its notation, solve each puzzle, and collect all that is wrong."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from solvers.fields import quoted
from solvers.notations.own_json import OWN_JSON
from solvers.notations.source import MAX_PUZZLES, Entry, Notation, PuzzleFile
from solvers.notations.text import decode, is_blank, require_small, stated_par
from solvers.notations.workbooks import is_workbook, read_sheets
from solvers.puzzle import BadPuzzleError, Move, PuzzleJson, Solver
from solvers.search import best_line

__all__ = ["MAX_PUZZLES", "Problem", "Reading", "SolvedPuzzle", "read_puzzles"]


class _NoNotationError(BadPuzzleError):
    pass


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
    other_games: Mapping[str, Solver] | None = None,
) -> Reading:
    """Everything in a file of that game's puzzles. Bad input is reported, never raised.

    The options go to the game's notations. One that is None or blank counts as not given. A file
    that holds puzzles of one of the `other_games`, which are given by title, is refused as such.
    """
    given = {
        name: value.strip() for name, value in (options or {}).items() if value and value.strip()
    }
    try:
        sheets = {name: PuzzleFile(text, given) for name, text in _sheets(content).items()}
    except BadPuzzleError as error:
        return Reading(problems=[Problem(None, str(error))])
    reading = _read(solver, sheets, limit)
    for title, other in (other_games or {}).items() if not reading.puzzles else ():
        if other is not solver and any(_begins_with_puzzle(other, s) for s in sheets.values()):
            cause = f"This looks like {title}. Choose that game for it."
            return Reading(problems=[Problem(None, cause)])
    return reading


def _sheets(content: bytes | str) -> dict[str, str]:
    """A file of text is one sheet with no name."""
    require_small(content)
    if isinstance(content, bytes) and is_workbook(content):
        return {name: decode(text) for name, text in read_sheets(content).items()} or {"": ""}
    return {"": decode(content)}


def _read(solver: Solver, sheets: Mapping[str, PuzzleFile], limit: int) -> Reading:
    reading = Reading()
    try:
        entries = list(islice(_entries(solver, sheets, reading), limit + 1))
        if not entries:
            raise BadPuzzleError("The file holds no puzzles.")
        if len(entries) > limit:
            raise BadPuzzleError(
                f"The file holds more than {limit:,} puzzles. Split it into several."
            )
    except BadPuzzleError as error:
        return Reading(problems=[Problem(None, str(error))])
    for entry in entries:
        try:
            reading.puzzles.append(_solve(solver, entry))
        except BadPuzzleError as error:
            reading.problems.append(Problem(entry.place, str(error)))
    sources = list(sheets.values())
    reading.notes += dict.fromkeys(note for source in sources for note in source.notes)
    for name in sources[0].options:
        if not any(name in source.used_options for source in sources):
            unused = f"The {name} given were not used, as nothing in this file needs them."
            reading.notes.append(unused)
    return reading


def _entries(solver: Solver, sheets: Mapping[str, PuzzleFile], reading: Reading) -> Iterator[Entry]:
    """Every sheet is read. Of several, one that is in no notation is taken for notes."""
    for name, source in sheets.items():
        sheet = f"sheet {quoted(name)}" if len(sheets) > 1 else ""
        try:
            notation = _recognise(solver, source)
        except _NoNotationError:
            if not sheet:
                raise
            reading.notes.append(f"Skipped {sheet}, which is in none of this game's notations.")
            continue
        reading.notation = reading.notation or notation.name
        for entry in notation.entries(source):
            yield entry._replace(place=f"{sheet}, {entry.place}") if sheet else entry


def _begins_with_puzzle(solver: Solver, source: PuzzleFile) -> bool:
    with suppress(BadPuzzleError):
        for entry in islice(_recognise(solver, source).entries(source), 1):
            solver.parse(entry.translate())
            return True
    return False


def _recognise(solver: Solver, source: PuzzleFile) -> Notation:
    if is_blank(source.text.replace("\n", "")):
        raise _NoNotationError("The file is empty.")
    notations = [*solver.NOTATIONS, OWN_JSON]
    for notation in notations:
        if notation.recognises(source):
            return notation
    names = ", ".join(notation.name for notation in notations)
    raise _NoNotationError(f"The file is in none of this game's notations: {names}.")


def _solve(solver: Solver, entry: Entry) -> SolvedPuzzle:
    data = entry.translate()
    puzzle = solver.parse(data)
    claim = stated_par(data.get("par") if isinstance(data, dict) else None)
    line = best_line(puzzle)
    return SolvedPuzzle(entry.place, {**puzzle.to_json(), "par": len(line)}, line, claim)
