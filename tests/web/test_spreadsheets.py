import csv
import io

import pytest

from games.web.spreadsheets import XLSX_TYPE, csv_response, table_response
from tests.support.downloads import workbook_rows


def cells(*row):
    response = csv_response("board.csv", ["heading"], [row])
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))[1]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\r1", "＝1"])
def test_text_that_a_spreadsheet_would_run_is_quoted(text):
    assert cells(text) == [f"'{text}"]


def test_other_cells_are_kept_as_they_are():
    assert cells("さくら", 'a,"b"', -3, None) == ["さくら", 'a,"b"', "-3", ""]


def test_a_file_name_in_any_script_fits_its_header():
    disposition = csv_response('Zoë"\n.csv', [], [])["Content-Disposition"]
    assert disposition == "attachment; filename*=utf-8''Zo%C3%AB%22%0A.csv"


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    texts = ["007", "3-4", "1E5", "=1+1", "{=1}", "mailto:a@b.example", "TRUE", "さくら", "_x0041_"]
    response = table_response("board", "xlsx", ["name", "run", "n"], ((t, None, -3) for t in texts))
    assert workbook_rows(response) == [["name", "run", "n"], *([text, "", -3] for text in texts)]


@pytest.mark.parametrize(("extension", "kind"), [("csv", "text/csv"), ("xlsx", XLSX_TYPE)])
def test_either_file_is_a_private_download_even_when_empty(extension, kind):
    response = table_response("board", extension, ["name"], [])
    assert response["Content-Type"].startswith(kind)
    assert response["Content-Disposition"] == f'attachment; filename="board.{extension}"'
    assert response["Cache-Control"] == "private, no-store"
