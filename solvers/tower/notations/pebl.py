"""PEBL's tables, where `|21|3||` has a field for each peg and a digit (from 1) for each ball."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse, islice

from solvers.fields import isolated, quoted
from solvers.language import gettext as _
from solvers.language import gettext_noop
from solvers.notations.json_records import looks_like_json
from solvers.notations.source import MAX_PUZZLES, Entry, Notation, PuzzleFile
from solvers.notations.tables import Row, Table, find_table
from solvers.notations.text import key
from solvers.puzzle import BadPuzzleError, PuzzleJson
from solvers.tower.graph import fits
from solvers.tower.notations.heights import given_heights, spelled
from solvers.tower.puzzle import MAX_BALLS, Heights, Pegs

START, GOAL, PAR = "startconf", "endconf", "shortest"
USUAL_HEIGHTS = ((3, 2, 1), (1, 2, 3))
POSITION = re.compile(r"\|([0-9]*)\|([0-9]*)\|([0-9]*)\|")


def _recognises(source: PuzzleFile) -> bool:
    hinted = START in key(source.text) or POSITION.search(source.text)
    return bool(hinted) and not looks_like_json(source.text)


def _entries(source: PuzzleFile) -> Iterator[Entry]:
    table = _table(source)
    source.note_titles([line for line in table.above if not POSITION.search(line.text)])
    for line in table.above:
        if POSITION.search(line.text):
            yield Entry.unreadable(line.place, _("This row is above the header. Move it below."))
    # One row past the limit is enough for the reader to refuse the file.
    rows = list(islice(filterfalse(_is_comment, table.rows()), MAX_PUZZLES + 1))
    if rows:
        heights = given_heights(source) or _choose_heights(source, table, rows)
        for row in rows:
            yield Entry(row.place, partial(_translate, table, row, heights))


def _table(source: PuzzleFile) -> Table:
    table = find_table(list(source.lines()), (START, GOAL))
    if table is None:
        message = _("A PEBL table needs a header row that names %(first)s and %(second)s.")
        raise BadPuzzleError(message % {"first": START, "second": GOAL})
    for name in (START, GOAL, PAR):
        table.refuse_repeat(name)
    return table


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("#") and not any(map(POSITION.search, row.cells[1:]))


def _choose_heights(source: PuzzleFile, table: Table, rows: list[Row]) -> Heights:
    positions = []
    for row in rows:
        # Skip an unreadable row when choosing heights; translating it reports the error later.
        with suppress(BadPuzzleError):
            positions += [(row.place, pegs) for pegs in _positions(table, row)]
    misfits = []
    for heights in USUAL_HEIGHTS:
        misfit = next((place for place, pegs in positions if not fits(pegs, heights)), None)
        if misfit is None:
            note = _("The file holds no heights. It fits %(heights)s, so those were used.")
            source.note(note % {"heights": spelled(heights)})
            return heights
        misfits.append(misfit)
    # Translators: line and other_line are such as "line 3". Keep 5,5,5 as it is typed.
    message = _(
        "The file holds no heights, and %(line)s does not fit %(heights)s and %(other_line)s does "
        "not fit %(other_heights)s. "
        "Give the heights of its pegs, such as 5,5,5 (%(option)s on the command line)."
    )
    values = {
        "line": misfits[0],
        "heights": spelled(USUAL_HEIGHTS[0]),
        "other_line": misfits[1],
        "other_heights": spelled(USUAL_HEIGHTS[1]),
        "option": isolated("--heights"),
    }
    raise BadPuzzleError(message % values)


def _translate(table: Table, row: Row, heights: Heights) -> PuzzleJson:
    start, goal = _positions(table, row)
    return {"heights": heights, "start": start, "goal": goal, "par": table.named(row).get(PAR)}


def _positions(table: Table, row: Row) -> tuple[Pegs, Pegs]:
    if any("\n" in cell and POSITION.search(cell) for cell in row.cells):
        raise BadPuzzleError(_("A quotation mark is left open, and swallows the rows after it."))
    cells = table.named(row)
    return _pegs(cells, START), _pegs(cells, GOAL)


def _pegs(cells: dict[str, str], column: str) -> Pegs:
    if not (cell := cells.get(column)):
        # Translators: column is the name of a column, as the file has it.
        raise BadPuzzleError(_("The row has no %(column)s.") % {"column": column})
    match = POSITION.fullmatch("".join(cell.split()).strip("'"))
    if match is None:
        # Translators: column is the name of a column, and a bar is the character |.
        message = _(
            "The %(column)s must be three pegs between bars, such as %(example)s, not %(value)s."
        )
        raise BadPuzzleError(
            message % {"column": column, "example": isolated("|21|3||"), "value": quoted(cell)}
        )
    pegs = tuple(tuple(int(digit) - 1 for digit in peg) for peg in match.groups())
    if not all(0 <= ball < MAX_BALLS for peg in pegs for ball in peg):
        message = _("Balls are the digits 1 to %(most)s, but %(column)s is %(value)s.")
        raise BadPuzzleError(message % {"most": MAX_BALLS, "column": column, "value": quoted(cell)})
    return pegs


# Translators: The name of a notation for puzzles. PEBL is a program.
PEBL = Notation(gettext_noop("PEBL table"), _recognises, _entries)
