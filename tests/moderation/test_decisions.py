import pytest

from games.dailies.actions.days import ensure_day, today
from games.errors import BadInputError, ConflictError, NotAllowedError
from games.moderation.actions import decisions
from games.moderation.actions import decisions as moderation
from games.moderation.actions.reports import report
from games.moderation.models import Decision, Measure, Report
from games.runs.models import Verdict
from tests.support.play import account, play_daily
from tests.support.staff import TOMORROW, curator, listed, moderator


@pytest.fixture
def maud(api):
    return moderator()


@pytest.fixture
def run(api):
    play_daily(account("Second"), solve=1)
    return play_daily(account("First"), solve=2)


@pytest.mark.parametrize(
    ("decide", "left"),
    [
        (lambda maud, run: decisions.remove_run(maud, run, "A solver"), ["Second"]),
        (lambda maud, run: decisions.ban(maud, run.player, "A solver"), ["Second"]),
        (lambda maud, run: decisions.void_day(maud, run.day, "A solver"), []),
    ],
)
def test_a_decision_is_logged_and_its_undo_restores_every_leaderboard(maud, run, decide, left):
    decision = decide(maud, run)
    assert (decision.moderator, decision.reason) == (maud, "A solver")
    assert listed() == listed("all-time") == left

    undo = decisions.undo(maud, decision, "A mistake")
    assert (undo.measure, undo.undoes, undo.reason) == (Measure.UNDO, decision, "A mistake")
    assert listed() == listed("all-time") == ["First", "Second"]
    with pytest.raises(ConflictError, match="undone already"):
        decisions.undo(maud, decision, "Again")


def test_a_cleared_run_ranks_and_an_undo_holds_it_again(maud, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    run = play_daily(account("Quick"), solve=3, move_ms=1)
    decision = decisions.clear_run(maud, run, "Seen live")
    assert listed() == ["Quick"]

    decisions.undo(maud, decision, "A mistake")
    assert listed() == []
    held_for = run.verdict_reason
    run.refresh_from_db()
    assert (run.verdict, run.verdict_reason) == (Verdict.HELD, held_for)


def test_a_ban_refuses_the_players_token_until_it_is_lifted(api, maud, run):
    caller = api.sign_in("First")
    decisions.ban(maud, run.player, "Abuse")
    assert caller.get("/me").status_code == 403
    decisions.unban(maud, run.player, "Served")
    assert caller.get("/me").status_code == 200


def test_a_forced_rename_can_be_undone(maud, run):
    decision = decisions.rename(maud, run.player, "Rude")
    assert listed()[0].startswith("renamed-")
    decisions.undo(maud, decision, "It is a real name")
    assert listed()[0] == "First"


def test_decisions_on_one_subject_are_undone_newest_first(maud, run):
    ban = decisions.ban(maud, run.player, "Abuse")
    unban = decisions.unban(maud, run.player, "Served")
    with pytest.raises(ConflictError, match="later decision"):
        decisions.undo(maud, ban, "A mistake")
    decisions.undo(maud, unban, "Too soon")
    assert listed() == ["Second"]
    decisions.undo(maud, ban, "A mistake")
    assert listed() == ["First", "Second"]


def test_a_decision_closes_the_reports_that_it_answers_until_undone(maud, run):
    reporter = account("Reporter")
    about_run = report(reporter, run.player, run, "Too quick")
    about_name = report(reporter, run.player, None, "Rude")
    decision = decisions.rename(maud, run.player, "Rude")
    assert list(Report.objects.filter(is_open=True)) == [about_run]
    decisions.undo(maud, decision, "A mistake")
    assert set(Report.objects.filter(is_open=True)) == {about_run, about_name}


def test_a_decision_needs_a_reason(maud, run):
    with pytest.raises(BadInputError):
        decisions.ban(maud, run.player, " ")
    assert listed() == ["First", "Second"]


def test_a_moderator_cannot_judge_themselves_or_ban_staff(maud):
    own = play_daily(maud, solve=1)
    for decide, subject in [(decisions.clear_run, own), (decisions.ban, curator())]:
        with pytest.raises(NotAllowedError):
            decide(maud, subject, "Because")
    assert not Decision.objects.exists()


def test_a_coming_day_cannot_be_voided(maud):
    with pytest.raises(ConflictError):
        decisions.void_day(maud, ensure_day("tower", TOMORROW), "Early")


def test_the_log_keeps_the_name_of_a_moderator_who_has_left(maud):
    decisions.void_day(maud, today("tower"), "An outage")
    maud.delete()
    assert Decision.objects.get().moderator_name == "Maud"


def test_a_voiding_or_restoring_that_was_cut_short_is_finished_later(maud, run, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(moderation, "refresh_day", lambda day: None)
        decision = decisions.void_day(maud, run.day, "A leak")
    assert decisions.finish_voidings() == 1
    assert listed() == listed("all-time") == []

    with monkeypatch.context() as killed:
        killed.setattr(moderation, "refresh_day", lambda day: None)
        decisions.undo(maud, decision, "No leak after all")
    assert [decisions.finish_voidings(), decisions.finish_voidings()] == [1, 0]
    assert listed() == listed("all-time") == ["First", "Second"]
