"""A curator's button acts on what its page showed, and loses nothing that was typed."""

import json
from datetime import timedelta

import pytest

from games.curation.actions.drafts import revise, start_test
from games.curation.actions.scheduling import schedule
from games.curation.models import Draft
from games.dailies.models import Purpose, PuzzleSet
from games.infra.tasks import tidy_up
from tests.support.forms import form_on, new_browser
from tests.support.play import play
from tests.support.staff import TOMORROW, TOWERS, draft_by, puzzles_on

A, B, C, D = TOWERS


@pytest.fixture
def client(cora):
    return new_browser(cora)


def button(client, draft, text, page=""):
    return form_on(scripted(client.get(f"/admin/games/draft/{draft.pk}/{page}")), text)


def scripted(page):
    """The editor's script enables Save once the puzzle on its board has been checked."""
    page.content = page.content.replace(b'id="save" disabled', b"")
    return page


def stored(draft):
    return Draft.objects.get(pk=draft.pk)


def test_an_edit_lands_on_its_own_puzzle_after_another_was_removed(client, cora):
    draft = draft_by(cora, [A, B, C])
    save = button(client, draft, "Save", "puzzles/2/").filled(puzzle=json.dumps(D))
    revise(draft, [B, C])
    save.send(client)
    assert stored(draft).puzzles == [D, C]


def test_an_edit_of_a_removed_puzzle_is_offered_as_a_new_one(client, cora):
    draft = draft_by(cora, [A, B, C])
    save = button(client, draft, "Save", "puzzles/2/").filled(puzzle=json.dumps(D))
    revise(draft, [A, C])
    offer = scripted(save.send(client))
    assert (offer.context["puzzle"], stored(draft).puzzles) == (D, [A, C])
    save.send(client)
    assert stored(draft).puzzles == [A, C]
    form_on(offer, "Save as a new puzzle").filled(puzzle=json.dumps(D)).send(client)
    assert stored(draft).puzzles == [A, C, D]


def test_a_stale_button_says_what_changed_and_keeps_the_typed_title(client, draft):
    remove = button(client, draft, "Remove puzzle 2").filled(title="Spring")
    revise(draft, [B, C, D])
    page = remove.send(client).text
    assert "Puzzle 1 was removed. Nothing was done." in page
    assert ('value="Spring"' in page, stored(draft).puzzles) == (True, [B, C, D])


def test_unschedule_leaves_another_curators_set_alone(client, cora, draft):
    schedule(draft, TOMORROW)
    from_day = form_on(client.get(f"/admin/games/day/tower/{TOMORROW}/"), "Unschedule")
    from_set = button(client, draft, "Unschedule")
    schedule(draft_by(cora, [D], "Spring"), TOMORROW, replace=True)
    for form in (from_day, from_set):
        answer = form.send(client)
        page = client.get(answer.url) if answer.status_code == 302 else answer
        assert "it now has the set “Spring”" in page.text
    assert puzzles_on(TOMORROW) == [D]


def test_padding_a_second_date_leaves_the_first_as_it_was_scheduled(client, draft):
    later = TOMORROW + timedelta(days=1)
    schedule(draft, TOMORROW)
    button(client, draft, "Schedule").filled(day=later, pad="on").send(client)
    assert (puzzles_on(TOMORROW), puzzles_on(later)[:4]) == (TOWERS, TOWERS)
    assert len(puzzles_on(later)) == 60


def test_removals_are_undone_one_by_one(client, draft):
    for text in ("Remove puzzle 2", "Remove puzzle 3", "Undo"):
        button(client, draft, text).send(client)
    assert stored(draft).puzzles == [A, C, D]
    button(client, draft, "Undo").send(client)
    assert stored(draft).puzzles == TOWERS


@pytest.mark.parametrize("text", ["Schedule", "Test-play", "Edit puzzle 1", "Remove puzzle 1"])
def test_any_button_saves_the_typed_title(client, draft, text):
    answer = button(client, draft, text).filled(title="Spring", day=TOMORROW).send(client)
    assert (answer.status_code, stored(draft).title) == (302, "Spring")


def test_a_test_plays_copy_is_tidied_away_after_a_day(cora, draft, clock):
    play(start_test(cora, draft), solve=1)
    copies = PuzzleSet.objects.filter(purpose=Purpose.DRAFT)
    tidy_up()
    assert copies.count() == 1
    clock.shift(timedelta(days=1, minutes=1))
    tidy_up()
    assert (copies.count(), stored(draft).puzzles) == (0, TOWERS)


def test_signing_out_of_the_admin_leads_to_the_site(curating):
    assert curating.post("/admin/logout/").url == "/"
    assert curating.get("/admin/").status_code == 302
