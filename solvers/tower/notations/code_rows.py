"""Rows of Berg and Byrd codes with no header: perhaps a label, a start, a goal, perhaps a par."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from solvers.fields import isolated, quoted
from solvers.language import gettext as _
from solvers.notations.text import Line, has_word
from solvers.puzzle import BadPuzzleError

_LONGEST_ROW = 300
# Digits that touch a code make it part of something else, such as the date 2026-12-25.
_WHOLE = r"(?<![\d/])(?<!\d-)(?P<start>[0-9]{2}) *(?:-+>?|→|>|to) *(?P<goal>[0-9]{2})(?![-/]?\d)"
_APART = r"(?<![^\s,;:)])(?P<start>[0-9]{2})[\s,;]+(?P<goal>[0-9]{2})(?![\s,;]+\d\d)"
_ROWS = [re.compile(rf"(?P<label>.*?){code}(?:[\s,;]+(?P<par>.*))?") for code in (_WHOLE, _APART)]
_POSITIONS = re.compile("[1-6]{4}")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"(?i)(?:{_MONTH}[-/ ]\d\d|\d\d?[-/ ]{_MONTH}|\d+/\d+/\d+)(?:$|[\t,;])")


class CodeRow(NamedTuple):
    label: str
    start: str
    goal: str
    par: str | None

    @property
    def first_word(self) -> str:
        return _first_word(self.label)


def read_row(line: Line) -> CodeRow | None:
    text = _bare(line)
    for pattern in _ROWS if len(text) <= _LONGEST_ROW and not is_comment(line) else ():
        if match := pattern.fullmatch(text):
            return CodeRow(**match.groupdict())
    return None


def has_whole_code(text: str) -> bool:
    return bool(re.search(_WHOLE, text))


def is_comment(line: Line) -> bool:
    """But `#1 53-14` is a numbered row."""
    return bool(re.match(r"#(?!\d+[\s.:,;)]+\d\d)", _bare(line)))


class CodeRows:
    """A file's rows. Where one could be read in two ways, the others show which is meant."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines

    def is_title(self, line: Line) -> bool:
        text, row = _bare(line), read_row(line)
        if is_comment(line):
            return True
        if row and (_POSITIONS.fullmatch(row.start + row.goal) or not _is_phrase(row.label)):
            return False
        is_mistyped = _first_word(text) in self._label_words and re.search(r"\d\w* *- *\w", text)
        is_mistyped = is_mistyped or re.search(rf"(?i)[\t,;:] *{_MONTH}-\d\d(?!\S*\d)", text)
        return has_word(text) and not (_DATE.match(text) or (is_mistyped and not row))

    def read(self, line: Line) -> tuple[str, str, str | None]:
        """Its start, goal and stated par."""
        text, row = _bare(line), read_row(line)
        if row is None and _DATE.search(text):
            message = _(
                "%(text)s looks like a code that a spreadsheet turned into a date. "
                "Format the column as text and type it again."
            )
            raise BadPuzzleError(message % {"text": quoted(text)})
        if row is None:
            message = _("A code is a start and a goal, such as %(example)s, not %(text)s.")
            raise BadPuzzleError(message % {"example": isolated("53-14"), "text": quoted(text)})
        if _is_phrase(row.label) and self._has_bare_rows:
            message = _(
                "%(text)s could be a heading or a puzzle. "
                "Put # before a heading, or a colon after a puzzle's label."
            )
            raise BadPuzzleError(message % {"text": quoted(text)})
        if re.fullmatch(r"\d\d([\s,;]+\d\d){2}", text) and not self._is_numbered:
            # Translators: The columns must be named in English, so give "start" and "goal" too.
            message = _(
                "%(text)s could begin with a row's number or end with a par. "
                "Add a header row that names the start and the goal."
            )
            raise BadPuzzleError(message % {"text": quoted(text)})
        return row.start, row.goal, row.par

    @cached_property
    def _sample(self) -> list[CodeRow]:
        return list(filter(None, map(read_row, self._lines[:100])))

    @cached_property
    def _label_words(self) -> set[str]:
        return {row.first_word for row in self._sample} - {""}

    @cached_property
    def _has_bare_rows(self) -> bool:
        return any(not _is_phrase(row.label) for row in self._sample)

    @cached_property
    def _is_numbered(self) -> bool:
        return len(self._sample) > 1 and all(row.label for row in self._sample)


def _bare(line: Line) -> str:
    """The line without the quotes and empty cells that a spreadsheet adds."""
    return line.text.replace('"', "").strip(" \t,;'")


def _is_phrase(label: str) -> bool:
    """Whether words run straight into the code, as they do in the heading "Ages 11-16"."""
    return bool(re.search(r"[^\W\d_] +$", label))


def _first_word(text: str) -> str:
    word = re.match(r"[^\W\d_]*", text)
    return word[0].casefold() if word else ""
