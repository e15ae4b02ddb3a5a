"""Reading a class list as it is pasted: from a spreadsheet, a register or a document.

Each guess here is shown for confirmation, where a line can be ticked and other columns chosen.
"""

import csv
from collections.abc import Collection
from typing import NamedTuple
from unicodedata import normalize

import regex
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import BadInputError
from games.infra.language import number
from games.infra.text import fold_case, normal_line
from games.rosters.headings import (
    ALSO_NAMES,
    FAMILY,
    GIVEN,
    HEADING,
    SECOND_FAMILY,
    SEXES,
    TITLE,
    WHOLE,
)
from games.rosters.listed_names import clean_listed_name, is_unfit, listed_key, told_apart
from games.rosters.models import MAX_NAMES
from games.words.screen import Screen

MAX_CHARACTERS = 100_000
_MAX_LINES = MAX_NAMES + 50
_MAX_COLUMNS = 40
_LINES_ABOVE_A_HEADER = 10

_MARKER = regex.compile(
    r"^(?:[#(]?\d{1,3}(?:\s*[.):\]–—．）-]+\s*|\s+)|[-–—*•·●○◦▪☐\uf0b7]\s*)(?=\D)"
)
_ADDRESS = regex.compile(r"[<(]?(?<![^\s<(])[^\s<>()@]++@[^\s<>()]+[>)]?")
# A spreadsheet puts a cell in quotes if it has a line break.
_QUOTED_CELL = regex.compile(r'(?<![^\t,;\r\n])"[^"\t]{1,200}"(?![^\t,;\r\n])')
_UNSEEN = regex.compile(r"[\p{Bidi_Control}\ufeff\u200b\u00ad]")
_SUFFIX = regex.compile(r"(?i)[js]r\.?|ii|iii|iv")
_COMMA = regex.compile("[，、،] ?")
_SEMICOLON = regex.compile("[；؛]")
# Chinese and Japanese put the family name first.
_FAMILY_FIRST = regex.compile(r"[\p{Han}\p{Hiragana}]")


class Line(NamedTuple):
    name: str
    doubt: str = ""
    """Why it is left out unless it is ticked."""
    is_refused: bool = False
    """It cannot be ticked."""


class Column(NamedTuple):
    number: int
    sample: str
    is_read: bool


class Reading(NamedTuple):
    lines: list[Line]
    columns: list[Column]
    """Empty for a plain list."""

    @property
    def names(self) -> list[str]:
        return [line.name for line in self.lines if not line.doubt]

    @property
    def has_refusals(self) -> bool:
        return any(line.is_refused for line in self.lines)


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_roster(
    text: str,
    listed: Collection[str] = (),
    columns: Collection[int] = (),
    screen: Screen | None = None,
) -> Reading:
    """`listed` are the names on the roster already, and `columns` those to read, from 0."""
    rows, separator = _rows(text)
    at = next((i for i, row in enumerate(rows[:_LINES_ABOVE_A_HEADER]) if _is_header(row)), None)
    header = None if at is None else rows[at]
    start = _titles(rows) if at is None else at + 1
    body = [row for row in rows[start:] if header is None or row.cells != header.cells]
    if len(body) == 1 and not (header and len(header.filled) > 1):
        body = _spread(body[0])
    if header and len(header.filled) == 1 and separator == ", ":
        header = None  # It heads whole names, each of which may have a comma in it.
    guessed = _headed_columns(header) if header else _likely_columns(body, separator)
    chosen = [each for each in guessed if each in columns] + sorted(set(columns) - set(guessed))
    chosen = chosen or guessed
    is_surname_first = separator == ", " and (header is None or not _has_parts(header))
    named = [(row, _name_in(row, chosen, is_surname_first)) for row in body]
    headings = [Line(_heading(row), _("Looks like a heading")) for row in rows[:start]]
    lines = [*filter(lambda line: line.name, headings), *_checked(named, listed, screen)]
    return Reading(lines, _columns(header, body, chosen))


def _rows(text: str) -> tuple[list[_Row], str]:
    if len(text) > MAX_CHARACTERS:
        message = ngettext(
            "That is over %(count)s character. Paste only the names.",
            "That is over %(count)s characters. Paste only the names.",
            MAX_CHARACTERS,
        )
        raise _refusal(message % {"count": number(MAX_CHARACTERS)})
    text = _SEMICOLON.sub(";", _COMMA.sub(", ", text))
    text = _QUOTED_CELL.sub(lambda cell: normal_line(cell[0]), _UNSEEN.sub("", text))
    numbered = enumerate(text.splitlines(), 1)
    lines = {place: line for place, line in numbered if line.strip(" \t,;\xa0")}
    if len(lines) > _MAX_LINES:
        raise _too_many(len(lines))
    separator = _separator(lines.values())
    rows = []
    for place, line in lines.items():
        [cells] = csv.reader(
            [line.replace("\0", "")], delimiter=separator[0], skipinitialspace=True
        )
        if len(cells) > MAX_NAMES * 2:
            message = ngettext(
                "Line %(line)s has %(count)s part. Paste one pupil a line.",
                "Line %(line)s has %(count)s parts. Paste one pupil a line.",
                len(cells),
            )
            raise _refusal(message % {"line": place, "count": number(len(cells))})
        rows.append(_Row(place, [_MARKER.sub("", normal_line(cell)) for cell in cells]))
    return [row for row in rows if any(map(str.isalnum, "".join(row.cells)))], separator


def _separator(lines: Collection[str]) -> str:
    """A comma with a space after it was typed by a person, and one without by a spreadsheet."""
    unquoted = regex.sub(r'"[^"\n]*"', "", "\n".join(lines))
    spread = {each: sum(each in line for line in unquoted.split("\n")) for each in "\t;|,"}
    # A cell may hold a comma, so a comma separates only where it is far the commonest.
    if found := next((each for each in "\t;|" if 2 * spread[each] > spread[","]), None):
        return found
    return "," if unquoted.count(",") > 2 * unquoted.count(", ") else ", "


def _label(cell: str) -> str:
    return "".join(filter(str.isalpha, fold_case(cell)))


def _heading_key(cell: str) -> str:
    return regex.sub(r"[^\p{L}\d]|\N{ARABIC TATWEEL}", "", normalize("NFKD", fold_case(cell)))


def _under(kind: regex.Pattern[str], row: _Row) -> list[int]:
    """The first column with a heading of that kind, if there is one."""
    plain = ((i, cell) for i, cell in enumerate(row.cells) if not _is_numbered(cell))
    return [column for column, cell in plain if kind.fullmatch(_heading_key(cell))][:1]


def _is_numbered(cell: str) -> bool:
    """Pupil 1 is a name and Student # a number, but Apellido 1 heads surnames."""
    return bool(regex.search(r"[\d#]", cell)) and "apellido" not in _label(cell)


def _is_header(row: _Row) -> bool:
    found = [column for kind in (GIVEN, FAMILY, WHOLE) for column in _under(kind, row)]
    is_sure = len(found) > 1 or len(row.filled) == 1
    return any(is_sure or _label(row.cells[column]) not in ALSO_NAMES for column in found)


def _has_parts(header: _Row) -> bool:
    return bool(_under(GIVEN, header) or _under(FAMILY, header))


def _headed_columns(header: _Row) -> list[int]:
    given, family, whole = (_under(kind, header) for kind in (GIVEN, FAMILY, WHOLE))
    # Beside "Vorname", "Name" is the surname, and beside "Surname" it is the given name.
    if not (given or family):
        return whole
    given, family = given or whole, family or whole
    if family and _FAMILY_FIRST.match(header.cells[family[0]]):
        return family + given
    return given + family + _under(SECOND_FAMILY, header)


def _titles(rows: list[_Row]) -> int:
    """How many lines at the top are a title, where there is no header."""
    if len(rows) < 2:
        return 0
    last = rows[-1]
    for count, row in enumerate(rows[:_LINES_ABOVE_A_HEADER]):
        text = " ".join(row.filled)
        has_odd_digits = regex.search(r"\d", text) and not regex.search(r"\d", " ".join(last.cells))
        if len(row.filled) > 1 or not (TITLE.search(text) or has_odd_digits) or row is last:
            return count
    return 0


def _spread(row: _Row) -> list[_Row]:
    """A lone line is one pupil, unless it is a list that runs across."""
    cells = [cell for cell in map(_without_address, row.cells) if _is_name(cell)]
    cells = [cell for cell in cells if fold_case(cell) not in SEXES and not _SUFFIX.fullmatch(cell)]
    if len(cells) > 2 or [" " in cell for cell in cells] == [True, True]:
        return [_Row(row.number, [cell]) for cell in cells]
    return [row]


def _likely_columns(body: list[_Row], separator: str) -> list[int]:
    """With no header: the first column of whole names, or the first two of parts of names."""
    likely = [column for column in range(_width(body)) if _holds_names(body, column)]
    if not likely:
        lettered = (c for c in range(_width(body)) if any(_label(row.cell(c)) for row in body))
        return [next(lettered, 0)]
    if separator == ", " or len(likely) == 1:
        return likely[: 3 if separator == ", " else 1]
    firsts = [row.cell(likely[0]) for row in body if row.cell(likely[1])]
    return likely[: 1 if _mostly([" " in cell for cell in firsts]) else 2]


def _holds_names(body: list[_Row], column: int) -> bool:
    cells = [row.cell(column) for row in body if row.cell(column)]
    values = set(map(fold_case, cells))
    is_constant = len(values) == 1 and len(cells) > 3 and column > 0
    are_names = _mostly([_is_name(_without_address(cell)) for cell in cells])
    return are_names and not is_constant and not values <= SEXES


def _name_in(row: _Row, columns: list[int], is_surname_first: bool) -> str:
    parts = [_without_address(row.cell(column)) for column in dict.fromkeys(columns)]
    parts = [part for part in parts if part]
    if len(parts) == 1 or is_surname_first:
        parts = [part.strip() for part in ",".join(parts).split(",") if part.strip()]
        suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
        parts = [part for part in parts if part not in suffixes]
        if not _FAMILY_FIRST.match("".join(parts)):
            parts = [*parts[1:2], *parts[:1], *parts[2:]]
        parts += suffixes
    return " ".join(parts)


def _checked(
    named: list[tuple[_Row, str]], listed: Collection[str], screen: Screen | None
) -> list[Line]:
    names = []
    for row, name in named:
        try:
            names.append(clean_listed_name(name or _heading(row)))
        except BadInputError as error:
            message = _("Line %(line)s: %(fault)s")
            raise _refusal(message % {"line": row.number, "fault": error.message}) from error
    if not any(name for _row, name in named):
        raise _refusal(_("No names were found. Paste one pupil a line."))
    known, lines = set(map(_in_any_order, listed)), []
    for (row, found), name in zip(named, told_apart(names), strict=True):
        if screen and is_unfit(name, screen):
            doubt = _("Line %(line)s has a word that this site does not allow")
            lines.append(Line(name, doubt % {"line": row.number}, is_refused=True))
        elif not _label(found):
            lines.append(Line(name, _("Has no name where the others do")))
        elif _in_any_order(name) in known:
            lines.append(Line(name, _("Already on the roster")))
        else:
            lines.append(Line(name, _("Looks like a heading") if HEADING.search(name) else ""))
    if (count := sum(not line.doubt for line in lines)) > MAX_NAMES:
        raise _too_many(count)
    return lines


def _columns(header: _Row | None, body: list[_Row], chosen: list[int]) -> list[Column]:
    columns = []
    for column in range(_width(body)):
        if samples := [row.cell(column) for row in body if row.cell(column)][:2]:
            title = header.cell(column) if header else ""
            sample = f"{title}: {samples[0]}" if title else ", ".join(samples)
            columns.append(Column(column, sample[:60], column in chosen))
    return columns if len(columns) > 1 else []


def _heading(row: _Row) -> str:
    return " ".join(row.filled)[:60].strip()


def _width(rows: list[_Row]) -> int:
    return min(max((len(row.cells) for row in rows), default=0), _MAX_COLUMNS)


def _without_address(cell: str) -> str:
    return normal_line(_ADDRESS.sub("", cell)) if "@" in cell else cell


def _in_any_order(name: str) -> str:
    return " ".join(sorted(listed_key(name).replace(",", " ").split()))


def _is_name(cell: str) -> bool:
    return bool(_label(cell)) and not regex.search(r"\d", cell)


def _mostly(truths: list[bool]) -> bool:
    return 2 * sum(truths) > len(truths)


def _too_many(count: int) -> BadInputError:
    message = ngettext(
        "That is %(count)s name. Paste %(most)s at most at a time.",
        "That is %(count)s names. Paste %(most)s at most at a time.",
        count,
    )
    return _refusal(message % {"count": number(count), "most": MAX_NAMES})


def _refusal(message: str) -> BadInputError:
    return BadInputError(message, "bad_roster")
