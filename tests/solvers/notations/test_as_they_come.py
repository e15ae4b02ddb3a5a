"""Files as curators bring them are read whole, or refused with the cause."""

import json
import unicodedata
from datetime import date
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from xlsxwriter import Workbook

from solvers import die, tower
from solvers.notations import read_puzzles, reader
from solvers.notations.workbooks import MAX_UNPACKED_BYTES
from tests.solvers.notations.examples import CODES, FILES, GRID, PEBL, problems, results

TRIAL = {
    "start_state": [["red", "green"], ["blue"], []],
    "goal_state": [["blue"], ["red"], ["green"]],
}
SCRIPT = """[
  // Hard
  {start_state: [['red', 'green'], ['blue'], []],
   goal_state: [['blue'], ['red'], ['green']], %s},
]"""
LISTED, OWN_HEIGHTS = SCRIPT % "", SCRIPT % "peg_capacities: [3, 2, 1],"


def pars(content, solver=tower):
    return [puzzle["par"] for puzzle, _ in results(read_puzzles(solver, content))]


@pytest.mark.parametrize(
    "text",
    [
        *(
            json.dumps({name: [3, 2, 1], "puzzles": [TRIAL]})
            for name in ("pegCapacities", "peg_capacities", "Peg heights", "heights", "capacities")
        ),
        json.dumps({"trials": [TRIAL], "settings": {"peg-capacity": "3,2,1"}}),
        json.dumps({"pegCapacities": [3, 3, 3], "puzzles": [{**TRIAL, "heights": [3, 2, 1]}]}),
        OWN_HEIGHTS,
        f"var puzzles = {OWN_HEIGHTS};",
        f"export default {OWN_HEIGHTS}",
        f"/* Week 1 */\nconst PEG_CAPACITIES = [3, 2, 1]; // tall \nconst trials = {LISTED};",
        f"let heights = [3, 2, 1]; let trials = {LISTED}",
        f"module.exports = {{pegCapacities: [3, 2, 1], puzzles: {LISTED}}};",
    ],
)
def test_heights_are_found_wherever_json_or_a_script_gives_them(text):
    assert pars(text) == [7]


def test_a_ball_is_the_same_composed_or_not():
    trial = {
        "start_state": [["grün", "rot"], [], []],
        "goal_state": [[unicodedata.normalize("NFD", "GRÜN")], ["rot"], []],
    }
    assert pars(json.dumps(trial, ensure_ascii=False)) == [1]


@pytest.mark.parametrize(
    "text",
    [
        "Problem 1: 53-14\nProblem 2: 11-52\n34-56",
        "Set of 2026-12-25\n1. 53-14\n2) 11-52\n#3 34-56",
        "Puzzles 10-20\nP1 53-14 4\nP2 11-52\nP3 - 34 - 56",
        "easy 53-14\nhard 11-52\nlast 34-56",
        "53,14\n11;52\n34\t56",
        "53,14,4\n11,52,\n34,56,NA",
        "9,53,14\n10,11,52\n11,34,56",
        "53 -> 14\n11→52\n34 to 56",
        "start,goal,moves\n53,14,4\n11,52,\n34,56,",
        "Week 3\nNo;Goal;Note;Start\n11;14;a;53\n12;52;;11.0\n13;56;b;34",
        "from to\n53-14\n11-52\n34-56",
    ],
)
def test_codes_may_have_labels_and_two_columns(text):
    wanted = read_puzzles(tower, "53-14\n11-52\n34-56").puzzles
    assert [puzzle for puzzle, _ in results(read_puzzles(tower, text))] == [
        solved.puzzle for solved in wanted
    ]


def test_a_tables_moves_are_its_stated_par():
    [(puzzle, stated)] = results(read_puzzles(tower, "start,goal,moves\n53,14,5"))
    assert (puzzle["par"], stated) == (4, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Problem 1: 53-1\nProblem 2: 11-52", "line 1: A code is a start and a goal"),
        ("Problem 1: 53-17\nProblem 2: 11-52", "line 1: There is no position 17"),
        ("First,Nov-52\nSecond,53-14", 'line 1: "First,Nov-52" looks like a code that a spread'),
        ("Ages 11-16\n53-14", 'line 1: "Ages 11-16" could be a heading or a puzzle'),
        ("53,14,4\n53,14,12", 'line 2: "53,14,12" could begin with a row\'s number'),
        ("53-14 11-52", "line 1: The stated par must be"),
        ("start,goal\n53,14\n\n\n53,x", "line 5: The goal is two digits"),
        ("start,goal\n533,14", "line 2: There is no position 533"),
    ],
)
def test_a_line_that_looks_like_a_puzzle_is_never_dropped(text, message):
    (problem,) = problems(read_puzzles(tower, text))
    assert message in problem


def cells_of(text):
    rows = [line.split(",") for line in text.splitlines()]
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


def xlsx(sheets, corner=(0, 0)):
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "mmm-yy"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return file.getvalue()


def ods(sheets):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    def table(name, rows):
        lines = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(lines)}</table:table>'

    tables = "".join(table(*sheet) for sheet in sheets.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )


def zipped(members):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, ods])
@pytest.mark.parametrize(
    ("solver", "text"),
    [
        (tower, PEBL),
        (tower, CODES),
        (tower, "start,goal,moves\n53,14,4"),
        (die, "die,2,3,1\n" + "\n".join(map(",".join, GRID.split()))),
        FILES["grids"],
    ],
)
def test_a_table_reads_the_same_from_a_workbook(save, solver, text):
    workbook = save({"Sheet1": cells_of(text)})
    assert results(read_puzzles(solver, workbook)) == results(read_puzzles(solver, text))


def test_every_sheet_is_read_and_a_fault_is_placed_by_its_sheet_and_row():
    sheets = {"About": [["Ask Cora"]], "A": cells_of(PEBL), "B": [["53-14"], [date(1952, 11, 1)]]}
    reading = read_puzzles(tower, xlsx(sheets, corner=(2, 1)))
    assert [solved.par for solved in reading.puzzles] == [1, 2, 4]
    assert problems(reading)[0].startswith('sheet "B", line 4: "1/11/1952" looks like a code')
    assert reading.notes[0].startswith('Skipped sheet "About"')


def far_corners():
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "53-14")
        sheet.write("ZZ200000", "stray")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({"xl/sheet.xml": b" " * (MAX_UNPACKED_BYTES + 1)}), "too large once"),
        (far_corners, "too large once"),
        (lambda: zipped({"word/document.xml": "<w/>"}), "a document or an archive"),
        (lambda: xlsx({"Sheet1": cells_of(PEBL)})[:-100], "is damaged"),
        (lambda: xlsx({"Sheet1": []}), "The file is empty"),
    ],
)
def test_a_workbook_that_cannot_be_read_gets_one_message(make, message):
    (problem,) = problems(read_puzzles(tower, make()))
    assert message in problem


@pytest.mark.parametrize("name", FILES)
def test_a_file_of_the_other_game_is_named_as_such(name):
    solver, text = FILES[name]
    wrong, title = (die, "Tower") if solver is tower else (tower, "Die")
    reading = read_puzzles(wrong, text, other_games={"Tower": tower, "Die": die})
    assert problems(reading) == [f"This looks like {title}. Choose that game for it."]


@pytest.mark.parametrize(
    "text",
    [
        "53-14\n" * 10_001,
        "start,goal\n" + "53,14\n" * 10_001,
        PEBL + "a\n" * 10_001,
        "{}\n" * 10_001,
    ],
    ids=["codes", "table", "pebl", "json"],
)
def test_nothing_is_solved_in_a_file_past_the_limit(text, monkeypatch):
    monkeypatch.delattr(reader, "best_line")
    assert "more than 10,000 puzzles" in problems(read_puzzles(tower, text))[0]
