"""Read a whole file: tell its notation, solve each puzzle, and collect all that is wrong."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from solvers.fields import grouped, quoted
from solvers.language import gettext as _
from solvers.language import gettext_noop, joined, ngettext
from solvers.notations.own_json import OWN_JSON
from solvers.notations.source import MAX_PUZZLES, Entry, Notation, PuzzleFile
from solvers.notations.text import decode, is_blank, require_small, stated_par
from solvers.notations.workbooks import is_workbook, read_sheets
from solvers.puzzle import BadPuzzleError, Move, PuzzleJson, Solver
from solvers.search import best_line

__all__ = ["MAX_PUZZLES", "Problem", "Reading", "SolvedPuzzle", "read_puzzles"]

# The note on each option that a page offers. Any other comes from a program, and gets English.
_UNUSED = {
    "heights": gettext_noop("The heights given were not used, as nothing in this file needs them.")
}


class _NoNotationError(BadPuzzleError):
    pass


class Problem(NamedTuple):
    place: str | None
    """Such as "line 3" or, in a JSON array, "puzzle 3"; None for the file as a whole.

    It is in the active language, as the cause is.
    """
    cause: str

    def __str__(self) -> str:
        if not self.place:
            return self.cause
        return _("%(place)s: %(problem)s") % {"place": self.place, "problem": self.cause}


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
        message = _("The stated par is %(stated)s, but par is %(par)s.")
        return Problem(self.place, message % {"stated": self.stated_par, "par": self.par})


@dataclass
class Reading:
    notation: str | None = None
    """Its English name. People are shown `notation_label`."""
    puzzles: list[SolvedPuzzle] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the reader had to assume, such as that a line is a heading."""
    places: list[str] = field(default_factory=list)
    """Those of the puzzles and of their problems together, in the file's order."""

    @property
    def notation_label(self) -> str:
        return _(self.notation) if self.notation else ""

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
            cause = _("This looks like %(game)s. Choose that game for it.") % {"game": _(title)}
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
            raise BadPuzzleError(_("The file holds no puzzles."))
        if len(entries) > limit:
            message = ngettext(
                "The file holds more than %(count)s puzzle. Split it into several.",
                "The file holds more than %(count)s puzzles. Split it into several.",
                limit,
            )
            raise BadPuzzleError(message % {"count": grouped(limit)})
    except BadPuzzleError as error:
        return Reading(problems=[Problem(None, str(error))])
    reading.places = [entry.place for entry in entries]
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
            reading.notes.append(_(_UNUSED[name]) if name in _UNUSED else unused)
    return reading


def _entries(solver: Solver, sheets: Mapping[str, PuzzleFile], reading: Reading) -> Iterator[Entry]:
    """Every sheet is read. Of several, one that is in no notation is taken for notes."""
    for name, source in sheets.items():
        sheet = quoted(name) if len(sheets) > 1 else ""
        try:
            notation = _recognise(solver, source)
        except _NoNotationError:
            if not sheet:
                raise
            note = _("Skipped sheet %(sheet)s, which is in none of this game's notations.")
            reading.notes.append(note % {"sheet": sheet})
            continue
        reading.notation = reading.notation or notation.name
        for entry in notation.entries(source):
            yield _on_sheet(entry, sheet) if sheet else entry


def _on_sheet(entry: Entry, sheet: str) -> Entry:
    # Translators: A place in a workbook. sheet is a name, and place is such as "line 3".
    place = _("sheet %(sheet)s, %(place)s") % {"sheet": sheet, "place": entry.place}
    return entry._replace(place=place)


def _begins_with_puzzle(solver: Solver, source: PuzzleFile) -> bool:
    with suppress(BadPuzzleError):
        for entry in islice(_recognise(solver, source).entries(source), 1):
            solver.parse(entry.translate())
            return True
    return False


def _recognise(solver: Solver, source: PuzzleFile) -> Notation:
    if is_blank(source.text.replace("\n", "")):
        raise _NoNotationError(_("The file is empty."))
    notations = [*solver.NOTATIONS, OWN_JSON]
    for notation in notations:
        if notation.recognises(source):
            return notation
    message = _("The file is in none of this game's notations: %(notations)s.")
    raise _NoNotationError(message % {"notations": joined(_(each.name) for each in notations)})


def _solve(solver: Solver, entry: Entry) -> SolvedPuzzle:
    data = entry.translate()
    puzzle = solver.parse(data)
    claim = stated_par(data.get("par") if isinstance(data, dict) else None)
    line = best_line(puzzle)
    return SolvedPuzzle(entry.place, {**puzzle.to_json(), "par": len(line)}, line, claim)
