"""One clean file in each notation."""

import json

from solvers import die, tower
from tests.solvers.support import DIE, TOWER

PEBL = "startconf,endconf,shortest\n|12|3||,|1|32||,1\n|123|||,|1|2|3|,2\n"
CODES = "11-13,1\n11-15,2\n"
TRIAL = {
    "start_state": [["red", "green"], ["blue"], []],
    "goal_state": [["red"], ["blue", "green"], []],
    "optimal_moves": 1,
}
GRID = "\n".join(DIE["grid"]) + "\n"

FILES = {
    "pebl": (tower, PEBL),
    "codes": (tower, CODES),
    "jspsych": (tower, json.dumps([TRIAL, TRIAL], indent=1)),
    "tower lines": (tower, f"{json.dumps(TOWER)}\n" * 2),
    "die array": (die, json.dumps([DIE, DIE], indent=1)),
    "grids": (die, f"die 2 3 1\n{GRID}\n{GRID}"),
}


def results(reading):
    assert reading.problems == []
    return [(solved.puzzle, solved.stated_par) for solved in reading.puzzles]


def problems(reading):
    return [str(problem) for problem in reading.problems]
