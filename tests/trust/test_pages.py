from datetime import timedelta

import pytest

from games.moderation.actions.decisions import clear_run, dismiss_report
from games.moderation.models import Report
from games.runs.models import Run
from games.trust import difficulties, tasks, trials
from tests.support import rooms
from tests.support.forms import form_on, new_browser
from tests.support.pages import words
from tests.support.play import account
from tests.support.staff import moderator
from tests.support.trust import (
    GIVES_UP,
    PERFECT_DIE,
    STEADY,
    TOO_QUICK,
    TWENTY_STRAIGHT,
    daily_as,
    play_as,
)


@pytest.fixture
def ada(db, clock):
    return account("Ada")


def take_check(browser, page, button, player, clock):
    address = form_on(page, button).send(browser).url
    check = play_as(player, Run(pk=address.split("/")[2]), clock)
    return browser.get(f"/runs/{check.id}/play", follow=True)


def test_a_check_is_one_tap_away_and_ends_on_the_rank_won(ada, clock):
    daily_as(GIVES_UP, account("Bob"), clock)
    held, browser = daily_as(TWENTY_STRAIGHT, ada, clock), new_browser(ada)
    assert "Confirm it" in words(browser.get("/"))
    result = browser.get(f"/runs/{held.id}/result")
    assert "Solve 5 of 7 and it ranks. You have two tries, until Sat 00:30 UTC." in words(result)
    failed = take_check(browser, result, "Confirm my run", GIVES_UP, clock)
    assert "Not this time. You solved 0. You have one more try" in words(failed)
    passed = take_check(browser, failed, "Try again", STEADY, clock)
    assert "Confirmed. Your run ranks 1st of 2." in words(passed)
    assert "See result" in words(browser.get("/"))


def test_an_old_pages_button_leads_to_how_things_stand(ada, clock):
    held, browser = daily_as(PERFECT_DIE, ada, clock, "die"), new_browser(ada)
    result = browser.get(f"/runs/{held.id}/result")
    assert "Solve 2 puzzles with at most 4 extra moves in 4 minutes" in words(result)
    clock.shift(timedelta(days=1))
    answer = form_on(result, "Confirm my run").send(browser)
    assert "it was not confirmed" in words(browser.get(answer.url))


@pytest.mark.parametrize("is_cleared", [False, True])
def test_an_appeal_is_one_note_that_can_be_changed_until_it_is_answered(ada, clock, is_cleared):
    held, browser = daily_as(TOO_QUICK, ada, clock), new_browser(ada)
    result, address = f"/runs/{held.id}/result", f"/runs/{held.id}/appeal"
    assert address in browser.get(result).text
    for note in ("It was me", "It was <b>me</b>"):
        form_on(browser.get(address), "Send appeal").filled(note=note).send(browser)
    assert Report.objects.get().reason == "It was <b>me</b>"
    assert "Your appeal is with the moderators" in words(browser.get(result))
    late = form_on(browser.get(address), "Send appeal")
    if is_cleared:
        clear_run(moderator(), held, "Seen it.")
    else:
        dismiss_report(moderator(), Report.objects.get(), "No.")
    assert late.filled(note="Please").send(browser).url == result
    assert not Report.objects.get().is_open
    assert ("the run stays held" in words(browser.get(result))) != is_cleared


def test_nobody_appeals_or_confirms_anothers_run(ada, clock, client):
    held = daily_as(TWENTY_STRAIGHT, ada, clock)
    client.force_login(account("Bob"))
    for days in (0, 1):
        clock.shift(timedelta(days=days))
        client.post(f"/runs/{held.id}/appeal", {"note": "Hers"})
        assert client.post(f"/runs/{held.id}/check").status_code == 404
    assert (Report.objects.count(), Run.objects.count()) == (0, 1)


def test_a_race_marks_an_impossible_pace_and_nothing_less(api, clock, client):
    code, players = rooms.open_room(api, ["Robot", "Ada"])
    robot, ada = rooms.start_race(code, players, clock)
    play_as(TOO_QUICK, robot, clock)
    marks = [("Robot", True), ("Ada", False)]
    assert rooms.column(rooms.room_of(players[1], code), "name", "too_fast") == marks
    play_as(TWENTY_STRAIGHT, ada, clock)
    assert rooms.column(rooms.room_of(players[1], code), "name", "too_fast") == marks
    assert "Robot Too fast" in words(client.get(f"/races/{code}/1"))
    client.force_login(Run.objects.get(pk=robot["id"]).player)
    assert "marks this run as too fast" in words(client.get(f"/runs/{robot['id']}/result"))


def test_a_task_rates_the_day_so_that_no_ending_has_to(ada, clock, monkeypatch):
    expected = daily_as(TWENTY_STRAIGHT, account("Bob"), clock).hold.level
    tasks.rate_days()
    monkeypatch.setattr(trials, "difficulty", None)
    monkeypatch.setattr(difficulties, "difficulties", None)
    tasks.rate_days()
    assert daily_as(TWENTY_STRAIGHT, ada, clock).hold.level == expected
