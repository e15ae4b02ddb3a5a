"""Tables to download, as CSV or as a workbook, in which players' text stays text."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from itertools import chain
from typing import Literal, TypeAlias

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from xlsxwriter import Workbook

Extension: TypeAlias = Literal["csv", "xlsx"]

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# A spreadsheet runs a cell that starts with one of these, in its plain or its full-width form.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# A larger workbook goes through a temporary file a row at a time, so its columns cannot be fitted.
_CELLS_IN_MEMORY = 50_000
_WIDTH = 16


def table_response(
    stem: str, extension: Extension, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """The table as the file `stem.extension`. Give each table a route for both extensions."""
    return file_response(stem, extension, table_file(extension, header, rows))


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    return _download(filename, "csv", table_file("csv", header, rows))


def table_file(
    extension: Extension, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> bytes:
    """It needs no settings, so a helper process can write a long table for `file_response`."""
    return (_csv if extension == "csv" else _xlsx)(header, rows)


def file_response(stem: str, extension: Extension, content: bytes) -> HttpResponse:
    return _download(f"{stem}.{extension}", extension, content)


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    file = StringIO()
    csv.writer(file).writerows([_inert(cell) for cell in row] for row in chain([header], rows))
    return file.getvalue().encode("utf-8-sig")  # Without that mark, Excel garbles all but ASCII.


def _xlsx(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    file, table = BytesIO(), [header, *rows]
    is_long = len(table) * len(header) > _CELLS_IN_MEMORY
    with Workbook(file, {"constant_memory" if is_long else "in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        # The Text format keeps 007 as it is even when someone edits the cell.
        as_text = workbook.add_format({"num_format": "@"})
        as_heading = workbook.add_format({"num_format": "@", "bold": True})
        for line, row in enumerate(table):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    # `write` would make formulas and links of some.
                    sheet.write_string(line, column, cell, as_text if line else as_heading)
                elif cell is not None:
                    sheet.write(line, column, cell)
        sheet.freeze_panes(1, 0)
        if is_long:
            sheet.set_column(0, len(header) - 1, _WIDTH)
        else:
            sheet.autofit()
    return file.getvalue()


def _download(filename: str, extension: Extension, content: bytes) -> HttpResponse:
    content_type = "text/csv; charset=utf-8" if extension == "csv" else XLSX_TYPE
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    risky = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
