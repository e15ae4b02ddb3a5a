"""Tables whose columns are found by name, whichever way a spreadsheet separated them."""

import csv
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from solvers.language import gettext as _
from solvers.language import ngettext
from solvers.notations.text import Line, is_blank, key
from solvers.puzzle import BadPuzzleError

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ",;\t "


class Row(NamedTuple):
    place: str
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: Line
    columns: list[str]
    separator: str
    above: list[Line]
    below: list[Line]

    def rows(self) -> Iterator[Row]:
        """The rows under the header, less blank ones and repeats of the header."""
        reader = _reader([f"{line.text}\n" for line in self.below], self.separator)
        done = 0
        try:
            for cells in reader:
                if not all(map(is_blank, map(str.strip, cells))) and _keys(cells) != self.columns:
                    yield Row(self.below[done].place, [cell.strip() for cell in cells])
                done = reader.line_num
        except csv.Error as error:
            message = _("The row on line %(number)s is too long; is a quotation mark left open?")
            raise BadPuzzleError(message % {"number": self.below[done].number}) from error

    def named(self, row: Row) -> dict[str, str]:
        if any(row.cells[len(self.columns) :]):
            message = ngettext(
                "The row has %(count)s cell, but the header has %(columns)s.",
                "The row has %(count)s cells, but the header has %(columns)s.",
                len(row.cells),
            )
            raise BadPuzzleError(message % {"count": len(row.cells), "columns": len(self.columns)})
        return dict(zip(self.columns, row.cells, strict=False))

    def refuse_repeat(self, column: str) -> None:
        if self.columns.count(column) > 1:
            message = _("The header on line %(number)s has %(column)s more than once.")
            raise BadPuzzleError(message % {"number": self.header.number, "column": column})


def find_table(lines: Sequence[Line], wanted: Collection[str]) -> Table | None:
    """The table under the first line that names all of the wanted columns."""
    for index, line in enumerate(lines):
        if not all(name in key(line.text) for name in wanted):
            continue
        for separator in _SEPARATORS:
            columns = _columns(line.text, separator)
            if all(name in columns for name in wanted):
                above = [title for title in lines[:index] if not is_blank(title.text)]
                return Table(line, columns, separator, above, list(lines[index + 1 :]))
    return None


def _columns(header: str, separator: str) -> list[str]:
    return _keys(next(_reader([header[: csv.field_size_limit()]], separator), []))


def _keys(cells: list[str]) -> list[str]:
    return [key(cell) for cell in cells]


def _reader(lines: list[str], separator: str) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)
