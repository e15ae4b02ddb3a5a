import json

from solvers import die, tower
from solvers.notations import read_puzzles
from tests.solvers.notations.examples import problems, results
from tests.solvers.support import DIE, shared_bytes


def sample(solver, name):
    return read_puzzles(solver, shared_bytes(f"samples/{name}"))


def pars(reading):
    return [puzzle["par"] for puzzle, _ in results(reading)]


def test_the_pebl_table_is_shallices_twelve():
    reading = sample(tower, "pebl.csv")
    published = json.loads(shared_bytes("shallice-1982.json"))["problems"]
    stated = [problem.pop("published") for problem in published]
    assert results(reading) == [
        ({**each, "par": par}, par) for each, par in zip(published, stated, strict=True)
    ]
    assert "3,2,1" in reading.notes[0]


def test_the_third_jspsych_claim_is_wrong():
    reading = sample(tower, "jspsych.json")
    assert pars(reading) == [2, 3, 4]
    assert reading.puzzles[0].puzzle["heights"] == [3, 3, 3]
    assert list(map(str, reading.warnings)) == ["puzzle 3: The stated par is 3, but par is 4."]


def test_the_codes_have_their_known_pars():
    assert pars(sample(tower, "codes.txt")) == [4, 5, 5, 6, 6, 6]


def test_the_grids_have_their_known_pars():
    reading = sample(die, "die.txt")
    assert pars(reading) == [23, 21]
    assert reading.puzzles[0].puzzle == DIE


def test_bad_rows_are_all_named_and_par_0_still_solves():
    reading = sample(tower, "bad.jsonl")
    assert [(each.place, each.par, each.solution) for each in reading.puzzles] == [
        ("line 3", 0, [])
    ]
    assert problems(reading) == [
        "line 1: The start has 2 balls on the right peg, which holds 1.",
        "line 2: The start and the goal must have as many balls, not 3 and 2.",
        "line 4: No line of moves reaches the goal.",
    ]
