import json

import pytest

from solvers import tower
from solvers.notations import read_puzzles
from tests.solvers.notations.examples import CODES, PEBL, TRIAL, problems, results
from tests.solvers.support import TOWER

HEADER = "startconf,endconf,shortest\n"


def only(text, heights=None):
    ((puzzle, _),) = results(read_puzzles(tower, text, {"heights": heights}))
    return puzzle


def test_pebl_counts_balls_from_1():
    assert results(read_puzzles(tower, PEBL))[0] == (TOWER, 1)


@pytest.mark.parametrize(
    "text",
    [
        PEBL.replace(",", ";"),
        PEBL.replace(",", "\t"),
        PEBL.replace(",", "   "),
        "sep=;\n" + PEBL.replace(",", ";").replace(";1\n", ";1,0\n"),
        PEBL.replace(",1\n", ",1.0\n"),
        PEBL.replace(",1\n", ",1.00E+00\n"),
        PEBL.replace("startconf,endconf", "Start Conf,END_CONF"),
        ("Problèmes, série 1,\n,,\n" + PEBL + ",,\n").encode("cp1252"),
        "[Set one]\n" + PEBL + "# the end\n" + HEADER,
        'id,shortest,note,endconf,startconf\n#1,1,"a,\nb",|1|32||,|12|3||\n#2,2,,"|1|2|3|",|123|||,\n',
    ],
)
def test_a_table_reads_the_same_from_any_spreadsheet(text):
    assert results(read_puzzles(tower, text)) == results(read_puzzles(tower, PEBL))


@pytest.mark.parametrize("cell", [",-1", ",-1.0", ",", "", ",NA", ",NaN"])
def test_an_unknown_par_is_no_claim(cell):
    assert results(read_puzzles(tower, f"{HEADER}|12|3||,|1|32||{cell}")) == [(TOWER, None)]


def test_heights_are_the_first_that_the_whole_file_fits():
    reading = read_puzzles(tower, f"{HEADER}|1|2|3|,||21|3|\n|1|2|3|,|1||32|")
    assert [puzzle["heights"] for puzzle, _ in results(reading)] == [[1, 2, 3]] * 2
    assert "1,2,3" in reading.notes[0]


def test_heights_are_asked_for_when_no_usual_ones_fit():
    text = f"{HEADER}|123|||,|||321|"
    (problem,) = problems(read_puzzles(tower, text))
    assert "line 2 does not fit 3,2,1" in problem
    assert "--heights" in problem
    for heights in ("5,5,5", " 5 5 5 ", "[5, 5, 5]"):
        assert only(text, heights)["heights"] == [5, 5, 5]


@pytest.mark.parametrize("heights", ["3,2", "3,2,7", "tall", "321"])
def test_bad_heights_are_refused(heights):
    assert "such as 3,2,1" in problems(read_puzzles(tower, PEBL, {"heights": heights}))[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("|12|3||,|1|32||", "needs a header row"),
        ("startconf,goal\n|12|3||,|1|32||", "needs a header row"),
        ("startconf,endconf,EndConf\n", "endconf more than once"),
        (HEADER, "no puzzles"),
        ("|12|3||,|1|32||\n" + PEBL, "line 1: This row is above the header"),
        (PEBL + "|12|3||", "line 4: The row has no endconf"),
        (PEBL + "|12|3|,|1|32||", "line 4: The startconf must be three pegs"),
        (PEBL + "|01|2||,|0|21||", "line 4: Balls are the digits 1 to 5"),
        (PEBL + "|12|3||,|1|32||,1,5", "line 4: The row has 4 cells"),
        (PEBL + "|12|3||,|1|32||,one", "line 4: The stated par must be"),
        (PEBL + '|12|3||,|1|32||,"1\n|12|3||,|1|32||,1', "line 4: A quotation mark is left open"),
        (CODES + "17-11", "line 3: There is no position 17"),
        (CODES + "11-13,1,2", "line 3: The stated par must be"),
        ("1l-13\n" + CODES, "line 1: A code is a start and a goal"),
        ("Nov-52\n" + CODES, 'line 1: "Nov-52" looks like a code that a spreadsheet turned'),
        (json.dumps([TRIAL, {"start_state": []}]), 'puzzle 2: The puzzle has no "goal_state"'),
        (json.dumps({**TRIAL, "goal_state": [[0], [], []]}), "each a list of names"),
        (json.dumps({**TRIAL, "start_state": [[*"abc"], [*"def"], []]}), "but 6 are named"),
        (json.dumps({**TRIAL, "goal_state": [["reed"], [], []]}), 'The goal has a ball "reed"'),
    ],
)
def test_what_is_wrong_is_named_with_its_row(text, message):
    (problem,) = problems(read_puzzles(tower, text))
    assert message in problem


def test_a_code_picks_the_balls_and_then_where_they_lie():
    puzzle = only("53-14")
    assert (puzzle["start"], puzzle["goal"]) == ([[1, 2], [0], []], [[0], [2, 1], []])


@pytest.mark.parametrize(
    "text",
    [
        CODES.replace(",", ";"),
        CODES.replace(",", "\t"),
        CODES.replace(",", " ").replace("-", " – "),
        'Week 3,,\nProblem,Moves,\n"11-13","1.0",\n,,\n# harder\n11-15,2,\n',
    ],
)
def test_codes_read_the_same_from_any_spreadsheet(text):
    assert results(read_puzzles(tower, text)) == results(read_puzzles(tower, CODES))


def test_a_skipped_heading_is_noted():
    assert read_puzzles(tower, "Week 3\n" + CODES).notes == [
        'Skipped line 1 as a heading ("Week 3").'
    ]


@pytest.mark.parametrize(
    ("names", "numbers"),
    [
        (["Blue", "yellow", "red"], [2, 3, 0]),
        (["blue", "red"], [2, 0]),
        (["pink", "grey", "teal"], [3, 4, 0]),
    ],
)
def test_jspsych_names_become_numbers(names, numbers):
    trial = {"start_state": [names, [], []], "goal_state": [[], names, []]}
    assert only(json.dumps(trial))["start"] == [numbers, [], []]


def test_jspsych_heights_come_from_the_trial_then_the_user_then_the_default():
    assert only(json.dumps({**TRIAL, "peg_capacities": [3, 2, 1]}), "4,4,4") == TOWER
    assert only(json.dumps(TRIAL), "4,4,4")["heights"] == [4, 4, 4]
    assert only(json.dumps(TRIAL))["heights"] == [3, 3, 3]
