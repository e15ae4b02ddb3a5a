"""Berg and Byrd's codes, where `53-14` is a start and a goal of three balls on 3,2,1."""

from collections.abc import Iterator
from functools import partial
from itertools import product, takewhile

from solvers.fields import isolated, quoted, whole_number
from solvers.language import gettext as _
from solvers.language import gettext_noop
from solvers.notations.json_records import looks_like_json
from solvers.notations.source import Entry, Notation, PuzzleFile
from solvers.notations.tables import Row, Table, find_table
from solvers.notations.text import Line, is_blank
from solvers.puzzle import BadPuzzleError, PuzzleJson
from solvers.tower.notations.code_rows import CodeRows, has_whole_code, is_comment, read_row

HEIGHTS = (3, 2, 1)
BALLS_BY_FIRST_DIGIT = {"1": "012", "2": "021", "3": "201", "4": "210", "5": "120", "6": "102"}
PEGS_BY_SECOND_DIGIT = {
    "1": "abc//",
    "2": "ab//c",
    "3": "ab/c/",
    "4": "a/cb/",
    "5": "a/c/b",
    "6": "/ca/b",
}

_START_COLUMNS = ("start", "startcode", "startposition", "startstate", "initial", "from")
_GOAL_COLUMNS = ("goal", "goalcode", "goalposition", "goalstate", "end", "target", "final", "to")
_PAR_COLUMNS = ("par", "moves", "minmoves", "minimummoves", "optimalmoves", "shortest", "minimum")
_LINES_FOR_A_HEADER = 20


def _recognises(source: PuzzleFile) -> bool:
    if looks_like_json(source.text):
        return False
    return bool(_table(source)) or any(read_row(line) for line in source.lines())


def _entries(source: PuzzleFile) -> Iterator[Entry]:
    found = _table(source)
    lines = (
        found[0].above if found else [each for each in source.lines() if not is_blank(each.text)]
    )
    rows = CodeRows(lines)
    titles = list(takewhile(rows.is_title, lines))
    source.note_titles(titles)
    for line in lines[len(titles) :]:
        if not is_comment(line):
            yield Entry(line.place, partial(_translate_line, rows, line))
    if found:
        for row in found[0].rows():
            if not row.cells[0].startswith("#"):
                yield Entry(row.place, partial(_translate_row, *found, row))


def _table(source: PuzzleFile) -> tuple[Table, str, str] | None:
    """The table whose header names a column of starts and one of goals, with those two names."""
    lines = list(source.lines())
    head = lines[:_LINES_FOR_A_HEADER]
    for names in product(_START_COLUMNS, _GOAL_COLUMNS):
        if find_table(head, names) and (table := find_table(lines, names)):
            # Such words may also head a single column of whole codes, as in "from-to".
            first = next(table.rows(), None)
            is_whole = first is not None and any(map(has_whole_code, first.cells))
            return None if is_whole else (table, *names)
    return None


def _translate_line(rows: CodeRows, line: Line) -> PuzzleJson:
    return _puzzle(*rows.read(line))


def _translate_row(table: Table, start: str, goal: str, row: Row) -> PuzzleJson:
    cells = table.named(row)
    for name in (start, goal):
        table.refuse_repeat(name)
        if whole_number(cells.get(name)) is None:
            given = quoted(cells.get(name, ""))
            # Translators: column is the name of a column, as the file has it.
            message = _("The %(column)s is two digits, such as 53, not %(value)s.")
            raise BadPuzzleError(message % {"column": name, "value": given})
    par = next((cells[name] for name in _PAR_COLUMNS if name in cells), None)
    return _puzzle(str(whole_number(cells[start])), str(whole_number(cells[goal])), par)


def _puzzle(start: str, goal: str, par: str | None) -> PuzzleJson:
    return {"heights": HEIGHTS, "start": _pegs(start), "goal": _pegs(goal), "par": par}


def _pegs(code: str) -> list[list[int]]:
    first, second = code[:1], code[1:]
    if first not in BALLS_BY_FIRST_DIGIT or second not in PEGS_BY_SECOND_DIGIT:
        message = _("There is no position %(code)s: both digits are from 1 to 6.")
        raise BadPuzzleError(message % {"code": isolated(code)})
    pegs = PEGS_BY_SECOND_DIGIT[second].translate(str.maketrans("abc", BALLS_BY_FIRST_DIGIT[first]))
    return [[int(ball) for ball in peg] for peg in pegs.split("/")]


# Translators: The name of a notation for puzzles, after its two authors.
BERG_BYRD = Notation(gettext_noop("Berg and Byrd codes"), _recognises, _entries)
