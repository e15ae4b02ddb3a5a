"""Tables to download, as CSV or as a workbook, in which players' text stays text."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Literal, TypeAlias

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from xlsxwriter import Workbook

Extension: TypeAlias = Literal["csv", "xlsx"]

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# A spreadsheet runs a cell that starts with one of these, in its plain or its full-width form.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def table_response(
    stem: str, extension: Extension, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """The table as the file `stem.extension`. Give each table a route for both extensions."""
    respond = csv_response if extension == "csv" else _xlsx_response
    return respond(f"{stem}.{extension}", header, rows)


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    response = _download(filename, "text/csv; charset=utf-8")
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles names that are not ASCII.
    csv.writer(response).writerows([_inert(cell) for cell in row] for row in (header, *rows))
    return response


def _xlsx_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        # The Text format keeps 007 as it is even when someone edits the cell.
        as_text = workbook.add_format({"num_format": "@"})
        sheet.write_row(0, 0, header, workbook.add_format({"bold": True}))
        for line, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    # `write` would make formulas and links of some.
                    sheet.write_string(line, column, cell, as_text)
                else:
                    sheet.write(line, column, cell)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    response = _download(filename, XLSX_TYPE)
    response.write(file.getvalue())
    return response


def _download(filename: str, content_type: str) -> HttpResponse:
    response = HttpResponse(content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    risky = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
