import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.curation.models import Draft
from games.dailies.models import Day
from solvers.notations import export
from tests.support.staff import TODAY, TOMORROW, TOWERS, UNSOLVABLE, puzzles_on, sample

pytestmark = pytest.mark.usefixtures("transactional_db", "clock")


def imported(game, file, day=TOMORROW, errors=None):
    output = StringIO()
    call_command("import", game, str(file), f"--day={day}", stdout=output, stderr=errors)
    return output.getvalue()


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "set.json"
    path.write_text(export(TOWERS))
    return path


def test_the_files_puzzles_and_no_others_become_the_days_set(file):
    assert imported("tower", file) == "Scheduled 4 puzzles as the tower set of 2026-12-26.\n"
    assert puzzles_on(TOMORROW) == TOWERS


def test_a_wrong_stated_par_is_a_warning_and_the_true_one_is_published():
    errors = StringIO()
    imported("tower", sample("jspsych.json"), errors=errors)
    assert "The stated par is 3, but par is 4" in errors.getvalue()
    assert [puzzle["par"] for puzzle in puzzles_on(TOMORROW)] == [2, 3, 4]


def test_every_bad_row_is_named_in_order_and_nothing_is_saved():
    errors = StringIO()
    with pytest.raises(CommandError, match="Nothing was imported"):
        imported("tower", sample("bad.jsonl"), errors=errors)
    places = [line.split(": ")[1] for line in errors.getvalue().splitlines()]
    assert places == ["line 1", "line 2", "line 3", "line 4"]
    assert not Draft.objects.exists()


def test_one_bad_puzzle_keeps_the_good_ones_out(file):
    file.write_text(json.dumps([*TOWERS, UNSOLVABLE]))
    with pytest.raises(CommandError):
        imported("tower", file, errors=StringIO())
    assert not Day.objects.filter(date=TOMORROW).exists()


def test_a_set_of_the_wrong_size_is_refused():
    with pytest.raises(CommandError, match="exactly 5 puzzles, not 2"):
        imported("die", sample("die.txt"))


@pytest.mark.parametrize(("day", "cause"), [(TODAY, "locked"), ("2026-02-30", "YYYY-MM-DD")])
def test_a_day_that_cannot_be_scheduled_is_refused(file, day, cause):
    with pytest.raises(CommandError, match=cause):
        imported("tower", file, day)
    assert not Draft.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["import", "tower", "-", "--day", "2099-01-01"], "Scheduled 4 puzzles"),
        (["createsuperuser", "--no-input", "--name", "Ada"], "Superuser created"),
    ],
)
def test_it_works_on_an_empty_data_folder(tmp_path, arguments, said):
    environment = {
        "PATH": os.environ["PATH"],
        "FEWEST_DATA_DIR": str(tmp_path),
        "DJANGO_SUPERUSER_PASSWORD": "a long pass phrase",
    }
    done = subprocess.run(
        [sys.executable, "manage.py", *arguments],
        input=export(TOWERS),
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert said in done.stdout
