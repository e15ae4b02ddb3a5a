"""A third game gets the commands and the admin with no code of its own."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.curation.models import Draft
from tests.audit.conftest import audit
from tests.support.pages import visiting_as
from tests.support.play import account, play_daily
from tests.support.staff import TOMORROW, curator, puzzles_on

PUZZLES = [{"target": 6, "par": 3}, {"target": 23, "par": 7}]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "climbs.json"
    path.write_text('{"target": 6}\n{"target": 23}\n')
    return str(path)


def test_solve_reads_its_files(toy, file, capsys):
    call_command("solve", toy.name, file)
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [answer["puzzle"] for answer in answers] == PUZZLES
    assert answers[0]["solution"] == ["add", "add", "double"]


def test_an_imported_day_is_played_and_audited(site, clock, toy, file):
    call_command("import", toy.name, file, day=str(TOMORROW))
    assert puzzles_on(TOMORROW, toy.name) == PUZZLES
    clock.shift(timedelta(days=1))
    assert play_daily(account("Ada"), toy.name, solve=2).score == 2
    clock.shift(timedelta(days=1))

    passed, printed = audit(site.url, toy.name, str(TOMORROW))

    assert passed, printed
    assert "1 replayed" in printed


def test_a_curator_builds_a_set_of_it(api, toy):
    client = visiting_as(curator())
    client.post("/admin/games/draft/add/", {"game": toy.name, "start": "empty"})
    for edit in ({"edit": "add", "par": 8}, {"edit": "pad"}, {"edit": "roll", "number": 2}):
        draft = Draft.objects.get()
        edited = {"revision": draft.revision, **edit}
        page = client.post(f"/admin/games/draft/{draft.pk}/edit/", edited, follow=True)

    assert Draft.objects.get().puzzles[1] != draft.puzzles[1]
    assert [card.par for card in page.context["cards"]] == [8, 5, 6]
    assert page.text.count(f'data-board="{toy.name}"') == 3
