import json
from datetime import timedelta
from uuid import uuid4

import pytest

from games.accounts.actions.players import create_guest
from games.dailies.models import SetAccess
from games.errors import ConflictError
from games.moderation.actions.decisions import (
    ban,
    clear_run,
    dismiss_report,
    remove_all_runs,
    remove_run,
    undo,
)
from games.moderation.actions.reports import appeal, report
from games.moderation.models import Report
from games.runs.actions.starting import start_practice
from games.runs.models import Run
from games.trust.actions.checks import start_check
from studies.players import mimic, solver, stopping
from tests.support.forms import form_on, new_browser
from tests.support.jobs import run_jobs
from tests.support.pages import visiting_as, words
from tests.support.play import account, play_daily
from tests.support.staff import curator, listed, moderator
from tests.support.trust import GIVES_UP, STEADY, TOO_QUICK, TWENTY_STRAIGHT, daily_as, play_as

# A flawless run that is much longer nears the level at which a check is asked for.
LIKE_A_PERSON = stopping(mimic(times_as_quick=2, mistakes=0), after=13)


@pytest.fixture
def maud(db, clock, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    return moderator()


def queue(viewer, query=""):
    page = visiting_as(viewer).get(f"/admin/queue/{query}")
    return page, [entry["player"].name for entry in page.context["entries"]]


def days_of(who, player, clock, days, before=lambda: None, browser=None):
    for _ in range(days):
        clock.shift(timedelta(days=1))
        before()
        run = daily_as(player, who, clock, browser=browser)
        run_jobs()
    return run


def test_one_queue_has_every_kind_of_case_with_the_most_suspect_first(maud, clock):
    days_of(account("Even"), stopping(solver(6000, 1200), after=15), clock, days=5)
    daily_as(TWENTY_STRAIGHT, account("Waiting"), clock)
    unconfirmed = daily_as(TWENTY_STRAIGHT, account("Failed"), clock)
    for _ in range(2):
        play_as(GIVES_UP, start_check(unconfirmed.player, unconfirmed)[0], clock)
    appeal(unconfirmed.player, unconfirmed, "<b>My cat</b>")
    reported = play_daily(account("Reported"), solve=3)
    report(maud, account("Rude"), None, "Rude")
    for name in ("One", "Two"):
        report(account(name), reported.player, reported, "Odd")
    daily_as(TOO_QUICK, account("Robot"), clock)

    page, names = queue(maud)
    assert names == ["Robot", "Even", "Failed", "Reported", "Rude", "Waiting"]
    assert page.text.count('class="plot"') == 5
    for evidence in ("times as quickly", "hardly longer", "Check 2: not passed", "Few people play"):
        assert evidence in words(page)
    assert "&lt;b&gt;My cat" in page.text
    assert queue(maud, "?show=appeals")[1] == ["Failed"]
    assert queue(maud, "?show=%00&page=x")[1] == names
    assert visiting_as(curator()).get("/admin/queue/").status_code == 403


def test_it_shows_no_secret_puzzle_and_costs_the_moderator_no_rank(maud, clock):
    held = daily_as(TOO_QUICK, account("Robot"), clock)
    browser = new_browser(maud)
    for path in ("/admin/queue/", f"/admin/games/run/{held.pk}/"):
        text = browser.get(path).text
        assert 'class="plot"' in text
        assert "heights" not in text
        assert json.dumps(held.puzzle_set.puzzles[5]["goal"]) not in text
    decide = browser.get(f"/admin/games/decision/remove/{held.pk}/?seen=held")
    assert form_on(decide, "Remove").filled(reason="A bot").send(browser).url == "/admin/queue/"
    assert (queue(maud)[1], SetAccess.objects.count()) == ([], 0)


def test_it_leaves_out_what_nobody_need_or_may_decide(maud, clock):
    daily_as(TOO_QUICK, create_guest(), clock)
    clock.shift(timedelta(days=1))
    daily_as(TOO_QUICK, maud, clock)
    ban(maud, daily_as(TOO_QUICK, account("Banned"), clock).player, "A bot")
    passed = daily_as(TWENTY_STRAIGHT, account("Ada"), clock)
    appeal(passed.player, passed, "I cannot")
    play_as(STEADY, start_check(passed.player, passed)[0], clock)
    assert (queue(maud)[1], queue(moderator("Other"))[1]) == ([], ["Maud"])


def test_a_run_held_by_an_earlier_release_is_in_it_and_can_be_appealed(maud):
    run = play_daily(account("Old"), solve=3)
    Run.objects.update(verdict="held", verdict_reason="Too quick.")
    appeal(run.player, run, "Still waiting")
    assert "Held: impossible play" in words(queue(maud)[0])


def test_a_person_does_not_stand_out(maud, clock):
    ada = account("Ada")
    practise = lambda: play_as(LIKE_A_PERSON, start_practice(ada, "tower"), clock)  # noqa: E731
    days_of(ada, LIKE_A_PERSON, clock, days=6, before=practise, browser=uuid4())
    assert queue(maud)[1] == []


def test_dailies_far_above_fresh_play_stand_out_once(maud, clock):
    ada = account("Ada")
    for _ in range(4):
        play_as(stopping(solver(9000, 1500), after=4), start_practice(ada, "tower"), clock)
    days_of(ada, LIKE_A_PERSON, clock, days=6)
    assert "less often than on fresh sets" in Report.objects.get().reason
    assert listed() == ["Ada"]
    dismiss_report(maud, Report.objects.get(), "She practises on the bus.")
    days_of(ada, LIKE_A_PERSON, clock, days=1)
    assert queue(maud)[1] == []


def test_several_accounts_in_one_browser_stand_out(maud, clock):
    browser, ada = uuid4(), account("Ada")
    play_as(TWENTY_STRAIGHT, start_practice(ada, "tower"), clock)
    run_jobs()
    scout = lambda: daily_as(GIVES_UP, create_guest(), clock, browser=browser)  # noqa: E731
    days_of(ada, LIKE_A_PERSON, clock, days=3, before=scout, browser=browser)
    assert "On 3 days, the daily had been begun in their browser" in Report.objects.get().reason


def test_all_of_a_players_runs_are_removed_at_once_and_come_back_as_they_were(maud, clock):
    ada = account("Ada")
    runs = [days_of(ada, each, clock, 1) for each in (GIVES_UP, TOO_QUICK, GIVES_UP, GIVES_UP)]
    earlier = remove_run(maud, runs[2], "Earlier")
    report(account("Bob"), ada, runs[3], "Odd")
    verdicts = lambda: list(ada.runs.order_by("begins_at").values_list("verdict", "verdict_reason"))  # noqa: E731
    before = verdicts()

    removal = remove_all_runs(maud, ada, "A solver")
    assert {verdict for verdict, _ in verdicts()} == {"removed"}
    assert (listed("all-time"), queue(maud)[1]) == ([], [])
    with pytest.raises(ConflictError, match="no run to remove"):
        remove_all_runs(maud, ada, "Again")
    with pytest.raises(ConflictError, match="Undo that first"):
        undo(maud, runs[1].decisions.get(), "The hold")

    undo(maud, removal, "A mistake")
    assert (verdicts(), listed("all-time"), queue(maud)[1]) == (before, ["Ada"], ["Ada", "Ada"])
    undo(maud, earlier, "That too")


def test_a_run_that_was_judged_since_keeps_its_verdict_through_the_undo(maud, clock):
    held = daily_as(TOO_QUICK, account("Ada"), clock)
    removal = remove_all_runs(maud, held.player, "A solver")
    clear_run(maud, held, "Not this one")
    undo(maud, removal, "A mistake")
    assert listed() == ["Ada"]


@pytest.mark.parametrize("decide", [remove_run, clear_run, remove_all_runs, ban])
def test_a_run_is_reported_from_its_row_and_the_reporter_is_told_of_action(maud, decide):
    run, bob = play_daily(account("Ada"), solve=3), account("Bob")
    own, browser = play_daily(bob, solve=1), new_browser(bob)
    board, address = browser.get("/leaderboards/tower/today").text, f"/report/run/{run.pk}"
    assert (address in board, f"/report/run/{own.pk}" in board) == (True, False)
    form_on(browser.get(address), "Send report").filled(reason="Odd").send(browser)
    thanks = "A moderator acted on your report of a run by Ada"
    assert thanks not in words(browser.get("/"))
    subject = run if decide in (remove_run, clear_run) else run.player
    undo(maud, decide(maud, subject, "Because"), "Hasty")
    assert thanks not in words(browser.get("/"))
    decide(maud, subject, "Because")
    home = browser.get("/")
    assert (thanks in words(home)) == (decide is not clear_run)
    if decide is not clear_run:
        form_on(home, "OK").send(browser)
        assert thanks not in words(browser.get("/"))
