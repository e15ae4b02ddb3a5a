"""PEBL's tables, where `|21|3||` has a field for each peg and a digit (from 1) for each ball."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse, islice

from solvers.fields import quoted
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
            yield Entry.unreadable(line.place, "This row is above the header. Move it below.")
    # One row past the limit is enough for the reader to refuse the file.
    rows = list(islice(filterfalse(_is_comment, table.rows()), MAX_PUZZLES + 1))
    if rows:
        heights = given_heights(source) or _choose_heights(source, table, rows)
        for row in rows:
            yield Entry(row.place, partial(_translate, table, row, heights))


def _table(source: PuzzleFile) -> Table:
    table = find_table(list(source.lines()), (START, GOAL))
    if table is None:
        raise BadPuzzleError(f"A PEBL table needs a header row that names {START} and {GOAL}.")
    for name in (START, GOAL, PAR):
        if table.columns.count(name) > 1:
            raise BadPuzzleError(f"The header on {table.header.place} has {name} more than once.")
    return table


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("#") and not any(map(POSITION.search, row.cells[1:]))


def _choose_heights(source: PuzzleFile, table: Table, rows: list[Row]) -> Heights:
    positions = []
    for row in rows:
        # Skip an unreadable row when choosing heights; translating it reports the error later.
        with suppress(BadPuzzleError):
            positions += [(row.place, pegs) for pegs in _positions(table, row)]
    objections = []
    for heights in USUAL_HEIGHTS:
        misfit = next((place for place, pegs in positions if not fits(pegs, heights)), None)
        if misfit is None:
            source.note(
                f"The file holds no heights. It fits {spelled(heights)}, so those were used."
            )
            return heights
        objections.append(f"{misfit} does not fit {spelled(heights)}")
    raise BadPuzzleError(
        f"The file holds no heights, and {' and '.join(objections)}. "
        "Give the heights of its pegs, such as 5,5,5 (--heights on the command line)."
    )


def _translate(table: Table, row: Row, heights: Heights) -> PuzzleJson:
    start, goal = _positions(table, row)
    return {"heights": heights, "start": start, "goal": goal, "par": table.named(row).get(PAR)}


def _positions(table: Table, row: Row) -> tuple[Pegs, Pegs]:
    if any("\n" in cell and POSITION.search(cell) for cell in row.cells):
        raise BadPuzzleError("A quotation mark is left open, and swallows the rows after it.")
    cells = table.named(row)
    return _pegs(cells, START), _pegs(cells, GOAL)


def _pegs(cells: dict[str, str], column: str) -> Pegs:
    if not (cell := cells.get(column)):
        raise BadPuzzleError(f"The row has no {column}.")
    match = POSITION.fullmatch("".join(cell.split()).strip("'"))
    if match is None:
        raise BadPuzzleError(
            f"The {column} must be three pegs between bars, such as |21|3||, not {quoted(cell)}."
        )
    pegs = tuple(tuple(int(digit) - 1 for digit in peg) for peg in match.groups())
    if not all(0 <= ball < MAX_BALLS for peg in pegs for ball in peg):
        raise BadPuzzleError(
            f"Balls are the digits 1 to {MAX_BALLS}, but {column} is {quoted(cell)}."
        )
    return pegs


PEBL = Notation("PEBL table", _recognises, _entries)
