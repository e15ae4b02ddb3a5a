"""Berg and Byrd's codes, where `53-14` is a start and a goal of three balls on 3,2,1."""

import re
from collections.abc import Iterator
from functools import partial

from solvers.fields import quoted
from solvers.notations.json_records import looks_like_json
from solvers.notations.source import Entry, Notation, PuzzleFile
from solvers.notations.text import Line, has_word, is_blank
from solvers.puzzle import BadPuzzleError, PuzzleJson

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

_CODE = re.compile(r"([0-9]{2}) *- *([0-9]{2})(?:[\s,;]+(.*))?")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"(?i)(?:{_MONTH}[-/ ]\d\d|\d\d?[-/ ]{_MONTH}|\d+/\d+/\d+)(?:$|[\t,;])")


def _bare(line: Line) -> str:
    """The line without the quotes and empty cells that a spreadsheet adds."""
    return line.text.replace('"', "").strip(" \t,;'")


def _recognises(source: PuzzleFile) -> bool:
    has_code = any(_CODE.fullmatch(_bare(line)) for line in source.lines())
    return has_code and not looks_like_json(source.text)


def _entries(source: PuzzleFile) -> Iterator[Entry]:
    lines = [line for line in source.lines() if not is_blank(line.text)]
    first = next(index for index, line in enumerate(lines) if not _is_title(_bare(line)))
    source.note_titles(lines[:first])
    for line in lines[first:]:
        if not _bare(line).startswith("#"):
            yield Entry(line.place, partial(_translate, _bare(line)))


def _is_title(text: str) -> bool:
    if _CODE.fullmatch(text) or _DATE.match(text):
        return False
    return has_word(text) or text.startswith("#")


def _translate(text: str) -> PuzzleJson:
    match = _CODE.fullmatch(text)
    if match is None and _DATE.match(text):
        raise BadPuzzleError(
            f"{quoted(text)} looks like a code that a spreadsheet turned into a date. "
            "Format the column as text and type it again."
        )
    if match is None:
        raise BadPuzzleError(f"A code is a start and a goal, such as 53-14, not {quoted(text)}.")
    start, goal, par = match.groups()
    return {"heights": HEIGHTS, "start": _pegs(start), "goal": _pegs(goal), "par": par}


def _pegs(code: str) -> list[list[int]]:
    first, second = code[0], code[1]
    if first not in BALLS_BY_FIRST_DIGIT or second not in PEGS_BY_SECOND_DIGIT:
        raise BadPuzzleError(f"There is no position {code}: both digits are from 1 to 6.")
    pegs = PEGS_BY_SECOND_DIGIT[second].translate(str.maketrans("abc", BALLS_BY_FIRST_DIGIT[first]))
    return [[int(ball) for ball in peg] for peg in pegs.split("/")]


BERG_BYRD = Notation("Berg and Byrd codes", _recognises, _entries)
