import pytest

from games.curation.queries import has_seen
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leagues.actions import leave_league
from games.moderation.actions.decisions import remove_run, undo
from games.runs.models import Verdict
from tests.support.api import refusal
from tests.support.events import make_event, play_event
from tests.support.forms import form_on, forms_on, new_browser
from tests.support.pages import visiting_as, words
from tests.support.play import account, play_daily


@pytest.fixture
def event(school):
    return make_event(school.teacher, school.league, pars=(4, 4, 5, 5, 6, 6, 7, 7), title="Test")


@pytest.fixture
def held(school, event, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    run = play_event(school.ann, event, solve=8, move_ms=5)
    assert run.verdict == Verdict.HELD
    return run


def judge(player, event, run, verdict="cleared", reason="I watched her."):
    route = f"/api/v1/events/{event.pk}/results/runs/{run.pk}/verdict"
    return visiting_as(player).post(
        route, {"verdict": verdict, "reason": reason}, "application/json"
    )


def ranked(event):
    return [row.name for row in settled_day_leaderboard(event).page_after().rows]


def test_an_owner_looks_clears_and_changes_their_mind(school, event, held):
    browser, address = new_browser(school.teacher), f"/events/{event.pk}/results/runs/{held.pk}"
    assert "1 held run in Test" in words(browser.get(school.book))
    warning = browser.get(address)
    assert held.hold.sentences[0] not in warning.text
    form_on(warning, "Open puzzles").send(browser)
    page, other_tab = browser.get(address), browser.get(address)
    assert held.hold.sentences[0] in page.text
    assert "Give a reason" in words(form_on(page, "Clear").send(browser))
    form_on(page, "Clear").filled(reason="I watched her.").send(browser)
    assert ranked(event) == ["Ann"]
    stale = form_on(other_tab, "Remove").filled(reason="A solver.").send(browser)
    assert ("judged meanwhile" in words(stale), ranked(event)) == (True, ["Ann"])
    form_on(stale, "Remove").send(browser)
    assert ranked(event) == []
    log = held.decisions.filter(moderator=school.teacher).order_by("pk")
    assert [each.reason for each in log] == ["I watched her.", "A solver."]


def test_a_verdict_counts_as_seeing_the_set_and_a_refused_one_does_not(school, event, held):
    assert judge(school.teacher, event, held, reason=" ").status_code == 400
    assert not has_seen(school.teacher, event)
    assert judge(school.teacher, event, held).json()["verdict"] == "cleared"
    assert has_seen(school.teacher, event)


def test_a_moderators_decision_stands(school, event, held):
    moderator = account("Maud")
    judge(school.teacher, event, held)
    undo(moderator, held.decisions.latest("pk"), "No person does that.")
    assert refusal(judge(school.teacher, event, held)) == (409, "moderated")
    remove_run(moderator, held, "A solver.")
    assert refusal(judge(school.teacher, event, held)) == (409, "moderated")
    page = school.client.get(f"/events/{event.pk}/results/runs/{held.pk}")
    assert not any("the run" in form.button for form in forms_on(page))


def test_what_an_owner_cannot_judge(school, event, held):
    assert judge(school.bob, event, held).status_code == 403
    honest = play_event(school.bob, event, solve=1)
    assert refusal(judge(school.teacher, event, honest, "removed")) == (409, "not_held")
    daily = play_daily(school.cat, solve=12, move_ms=5)
    assert judge(school.teacher, event, daily).status_code == 404
    school.league.memberships.filter(player=school.ann).update(is_co_owner=True)
    assert refusal(judge(school.ann, event, held)) == (409, "own_run")
    leave_league(school.league, school.ann)
    assert judge(school.teacher, event, held).status_code == 404
