import csv
import io

import pytest

from games.web.spreadsheets import csv_response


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
