"""No test here is given a database, so any query would fail it."""

import json
import os
import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest
from django.core.management import CommandError, call_command

from tests.solvers.notations.examples import GRID, PEBL
from tests.solvers.support import DIE, TOWER

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"


@pytest.fixture
def solve(tmp_path, capsys):
    def run(game, text, *options):
        path = tmp_path / "puzzles"
        path.write_text(text)
        call_command("solve", game, str(path), *options)
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], err

    return run


def test_each_puzzle_is_one_json_line(solve):
    answer = {"puzzle": TOWER, "par": 1, "solution": ["01"], "stated_par": 1, "difficulty": 0.992}
    assert solve("tower", json.dumps([TOWER, TOWER])) == ([answer, answer], "")


def test_a_file_that_states_no_par_gives_null(solve):
    (answer,), _ = solve("die", GRID)
    assert (answer["puzzle"], len(answer["solution"]), answer["stated_par"]) == (DIE, 23, None)


def test_a_wrong_stated_par_is_only_a_warning(solve):
    (answer,), err = solve("tower", json.dumps({**TOWER, "par": 3}))
    assert (answer["par"], answer["stated_par"]) == (1, 3)
    assert err == "warning: line 1: The stated par is 3, but par is 1.\n"


def test_heights_are_taken_as_given_or_chosen_aloud(solve):
    assert "3,2,1" in solve("tower", PEBL)[1]
    answers, err = solve("tower", PEBL, "--heights", "5,5,5")
    assert (answers[0]["puzzle"]["heights"], err) == ([5, 5, 5], "")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.csv: No such file"):
        call_command("solve", "tower", str(tmp_path / "absent.csv"))


def test_an_unknown_game_is_refused(solve):
    with pytest.raises(CommandError, match="invalid choice: 'chess'"):
        solve("chess", PEBL)


def start_solving(data_dir):
    settings = {"FEWEST_DATA_DIR": str(data_dir), "DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, MANAGE, "solve", "tower", "-"]
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | settings)


def test_good_puzzles_from_standard_input_still_print_beside_a_bad_one(tmp_path):
    with start_solving(tmp_path) as process:
        out, err = process.communicate("11-13\n11-99\n11-15\n".encode("utf-16"))
    assert process.returncode == 1
    assert [json.loads(line)["par"] for line in out.splitlines()] == [1, 2]
    assert err.decode().startswith("error: line 2: There is no position 99")
    assert not list(tmp_path.glob("*.sqlite*"))


def test_a_reader_that_stops_early_is_no_error(tmp_path):
    with start_solving(tmp_path) as process:
        process.stdout.close()
        _, err = process.communicate(b"11-13\n")
    assert (process.returncode, err) == (0, b"")
