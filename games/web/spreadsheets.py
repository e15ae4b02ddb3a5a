"""CSV downloads in which players' text stays text."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# A spreadsheet runs a cell that starts with one of these, in its plain or its full-width form.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["Cache-Control"] = "private, no-store"
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles names that are not ASCII.
    csv.writer(response).writerows([_inert(cell) for cell in row] for row in (header, *rows))
    return response


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    risky = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
