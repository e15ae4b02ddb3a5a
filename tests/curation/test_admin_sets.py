import json
import re
from datetime import timedelta

import pytest
from django.urls import reverse

from games.accounts.actions.players import create_guest
from games.curation.actions.scheduling import schedule
from games.curation.models import Draft
from games.dailies.actions.days import today
from games.races.actions.races import start_race
from games.races.actions.rooms import join_room, open_room
from solvers import tower
from solvers.people.difficulty import difficulty
from tests.support.pages import visiting_as
from tests.support.play import account, play_daily
from tests.support.staff import (
    MIDNIGHT,
    TOMORROW,
    TOWERS,
    UNSOLVABLE,
    curator,
    draft_by,
    puzzles_on,
)

A, B, C, D = TOWERS


def post(client, draft, page, **fields):
    url = f"/admin/games/draft/{draft.pk}/{page}/"
    response = client.post(url, {"revision": draft.revision, **fields}, follow=True)
    assert response.status_code == 200
    draft.refresh_from_db()
    return response.text


def warnings(client, draft):
    cards = client.get(f"/admin/games/draft/{draft.pk}/").context["cards"]
    return {card.number: card.warnings for card in cards if card.warnings}


@pytest.mark.parametrize(
    ("game", "start", "size"),
    [("tower", "generated", 60), ("die", "generated", 5), ("die", "empty", 0)],
)
def test_a_new_set_is_generated_or_empty(curating, game, start, size):
    page = curating.post("/admin/games/draft/add/", {"game": game, "start": start}, follow=True)
    assert page.text.count("data-puzzle") == len(Draft.objects.get().puzzles) == size


@pytest.mark.parametrize(
    ("fields", "result"),
    [
        ({"edit": "earlier", "number": 2}, [B, A, C, D]),
        ({"edit": "earlier", "number": 1}, [A, B, C, D]),
        ({"edit": "later", "number": 2}, [A, C, B, D]),
        ({"edit": "move", "number": 1, "place": 99}, [B, C, D, A]),
        ({"edit": "remove", "number": 3}, [A, B, D]),
    ],
)
def test_puzzles_are_reordered_and_removed(curating, draft, fields, result):
    post(curating, draft, "edit", **fields)
    assert draft.puzzles == result


def test_a_reroll_keeps_the_par_unless_another_is_asked_for(curating, draft):
    post(curating, draft, "edit", edit="roll", number=1)
    post(curating, draft, "edit", edit="roll", number=2, par=9)
    post(curating, draft, "edit", edit="add", par=6)
    assert draft.puzzles[0] != A
    assert [puzzle["par"] for puzzle in draft.puzzles] == [A["par"], 9, C["par"], D["par"], 6]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"edit": "add", "par": 99}, "from 1 to 13"),
        ({"edit": "add", "par": "x"}, "whole number"),
        ({"edit": "add"}, "which par"),
        ({"edit": "remove", "number": 5}, "no such puzzle"),
        ({"edit": "juggle", "number": 1}, "no such edit"),
        ({"edit": "title", "title": "x" * 61}, "at most 60"),
        ({"edit": "remove", "number": 1, "revision": 7}, "has changed"),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(curating, draft, fields, cause):
    assert cause in post(curating, draft, "edit", **fields)
    assert (draft.title, draft.puzzles) == ("Winter", TOWERS)


def test_a_title_stays_text(curating, draft):
    assert "<b>x" not in post(curating, draft, "edit", edit="title", title='<b>x</b> "é"')
    download = curating.get(f"/admin/games/draft/{draft.pk}/export/")
    assert download["Content-Disposition"] == 'attachment; filename="tower-bxb-e.json"'


def test_the_editor_saves_the_proved_par(curating, draft):
    post(curating, draft, "puzzles/2", puzzle=json.dumps({**D, "par": 1}))
    post(curating, draft, "puzzles/new", puzzle=json.dumps(B))
    assert draft.puzzles == [A, D, C, D, B]


@pytest.mark.parametrize("puzzle", [json.dumps(UNSOLVABLE), "[" * 1500, "7", ""])
def test_the_editor_saves_nothing_unfit(curating, draft, puzzle):
    assert 'role="alert"' in post(curating, draft, "puzzles/2", puzzle=puzzle)
    assert draft.puzzles == TOWERS
    answer = curating.post("/admin/games/draft/check/tower/", {"puzzle": puzzle}).json()
    assert (answer["par"], answer["unsolvable"]) == (None, puzzle.startswith("{"))


def test_a_copy_is_a_set_of_its_own(curating, draft):
    post(curating, draft, "copy")
    copy = Draft.objects.exclude(pk=draft.pk).get()
    assert (copy.title, copy.puzzles) == ("Winter (copy)", TOWERS)


def test_a_short_set_is_padded_by_default(curating, draft):
    assert curating.get(f"/admin/games/draft/{draft.pk}/").context["form"]["pad"].value()
    post(curating, draft, "schedule", day=TOMORROW, pad="on")
    assert puzzles_on(TOMORROW)[:4] == TOWERS
    assert len(puzzles_on(TOMORROW)) == 60


def test_forms_posted_just_after_midnight_change_nothing(curating, draft, cora, clock):
    schedule(draft, TOMORROW)
    other = draft_by(cora, [D])
    clock.move_to(MIDNIGHT)
    assert "locked" in post(curating, other, "schedule", day=TOMORROW, replace="on")
    assert "locked" in post(curating, draft, "edit", edit="remove", number=1)
    assert "locked" in post(curating, draft, "puzzles/1", puzzle=json.dumps(D))
    assert "cannot be deleted" in post(curating, draft, "delete")
    unschedule = f"/admin/games/day/tower/{TOMORROW}/unschedule/"
    assert "locked" in curating.post(unschedule, follow=True).text
    assert puzzles_on(TOMORROW) == TOWERS


def test_a_range_of_dates_is_filled_in_one_go(curating, cora):
    sets = [draft_by(cora, [A]).pk, draft_by(cora, [B]).pk]
    dates = [TOMORROW + timedelta(days) for days in range(3)]
    form = {"first": dates[0], "last": dates[-1], "drafts": sets}
    assert "Make them match" in curating.post("/admin/games/day/fill/", form).text
    curating.post("/admin/games/day/fill/", {**form, "repeat": "on"})
    assert [puzzles_on(on) for on in dates] == [[A], [B], [A]]


def test_a_puzzle_that_cannot_be_tapped_out_in_time_is_warned_of(curating, draft):
    post(curating, draft, "edit", edit="pad")
    assert warnings(curating, draft)[60] == ["Its 24 taps cannot be made in time."]
    assert 40 not in warnings(curating, draft)


def test_repeats_and_puzzles_used_lately_are_warned_of_even_recoloured(curating, cora, clock):
    schedule(draft_by(cora, [A]), TOMORROW)
    clock.shift(timedelta(days=5))
    recoloured = {**A, "start": [[2, 1, 0], [], []], "goal": [[2], [1], [0]]}
    draft = draft_by(cora, [B, recoloured, B])
    assert warnings(curating, draft) == {
        2: ["Also in the set of 2026-12-26."],
        3: ["Repeats puzzle 1."],
    }
    clock.shift(timedelta(days=30))
    assert 2 not in warnings(curating, draft)


def test_a_warning_gives_away_nothing_of_an_unseen_day(curating, cora):
    draft = draft_by(cora, [today("tower").puzzle_set.puzzles[0], *TOWERS])
    assert warnings(curating, draft) == {}


def test_the_calendar_shows_each_days_kind_lock_and_results(curating, draft):
    play_daily(account("Petra"), solve=1)
    play_daily(account("Quinn"), solve=2)
    schedule(draft, TOMORROW)
    cells = curating.get("/admin/games/day/").text.split("data-date=")
    [now], [coming] = ([cell for cell in cells if f'"2026-12-{n}"' in cell] for n in (25, 26))
    assert all(words in now for words in ("Generated", "Locked", "2 players, average 3.0"))
    assert "Curated</span> Winter" in coming
    assert "Locked" not in coming


@pytest.mark.parametrize("query", ["month=0001-01", "month=9999-12", "month=soon", "game=chess"])
def test_the_calendar_refuses_nonsense(curating, query):
    assert curating.get(f"/admin/games/day/?{query}").status_code in (400, 404)


def test_puzzles_that_a_race_has_made_public_are_warned_of_in_a_copy(curating, cora, draft, clock):
    room = open_room(cora, "tower")
    join_room(room.code, create_guest())
    start_race(room.code, cora, draft.pk)
    clock.shift(3600)
    copy = curating.post(f"/admin/games/draft/{draft.pk}/copy/", follow=True)
    assert copy.text.count("Also in a race on 2026-12-25.") == len(draft.puzzles)


def test_a_game_that_brings_no_editor_is_offered_none(curating, toy):
    made = curating.post("/admin/games/draft/add/", {"game": toy.name, "start": "generated"})
    page = curating.get(made.url).text
    assert "Re-roll" in page
    assert f"{made.url}puzzles/" not in page
    assert curating.get(f"{made.url}puzzles/1/").status_code == 404


def test_a_curator_sees_each_puzzles_difficulty_and_their_curve(db, clock):
    cora = curator("Corinna")
    browser, draft = visiting_as(cora), draft_by(cora)
    page = browser.get(f"/admin/games/draft/{draft.pk}/")
    shares = [f"{difficulty(tower.parse(each)):.0%}" for each in TOWERS]
    assert re.findall(r"Newcomers: (\d+%)", page.text) == shares
    assert re.findall(r"<title>Puzzle \d, par \d: (\d+%)", page.text) == shares
    check = reverse("admin:check-puzzle", args=["tower"])
    assert browser.post(check, {"puzzle": json.dumps(TOWERS[1])}).json()["in_par"] == shares[1]
