import json
from io import BytesIO

from python_calamine import CalamineWorkbook

from games.accounts.queries.export import export_json


def download_of(player):
    return json.loads(b"".join(export_json(player)))


def workbook_rows(response):
    """The cells of a downloaded workbook, each as the type that a spreadsheet would see."""
    workbook = CalamineWorkbook.from_filelike(BytesIO(response.content))
    return workbook.get_sheet_by_index(0).to_python()
