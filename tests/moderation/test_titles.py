"""Reporting an event's title, a series' and a league's name, and what a moderator does then."""

import pytest

from games.accounts.actions.deleting import delete_player
from games.accounts.models import Player
from games.errors import ChangedError, ConflictError, NotAllowedError
from games.events.actions.making import delete_event
from games.leagues.actions import create_league, join_league, rename_league
from games.moderation.actions.decisions import dismiss_report, retitle, undo
from games.moderation.actions.reports import report_title
from games.moderation.cases import cases_for
from games.moderation.models import Decision, Report
from games.series.actions import create_series
from tests.support.events import make_event
from tests.support.pages import visiting_as
from tests.support.play import account
from tests.support.staff import moderator

RUDE = "<b>Rude</b> & more"
QUEUE, LOG = "/admin/queue/", "/admin/games/decision/"


@pytest.fixture
def owner(api):
    return account("Olga")


@pytest.fixture
def member(api):
    return account("Mia")


@pytest.fixture
def league(owner, member):
    league = create_league(owner, RUDE)
    join_league(league, member)
    return league


@pytest.fixture
def event(owner, league):
    return make_event(owner, league, title=RUDE)


@pytest.fixture(params=["event", "series", "league"])
def titled(request, owner, league, event):
    series = create_series(owner, league, title=RUDE, events=[event])
    return request.param, {"event": event, "series": series, "league": league}[request.param]


def test_a_member_reports_a_title_which_is_replaced_and_put_back(titled, member, moderating):
    (noun, subject), reporting = titled, visiting_as(member)
    for reason in ("Rude", "Very rude"):
        reporting.post(f"/report/{noun}/{subject.pk}", {"reason": reason, "seen": RUDE})
    report = Report.objects.get(name=RUDE, reason="Very rude", player=None)
    page = moderating.get(f"/admin/games/report/{report.pk}/")
    for shown in (page, moderating.get(QUEUE), moderating.get(page.context["record"])):
        assert "&lt;b&gt;Rude" in shown.text
        assert "<b>Rude" not in shown.text
        assert "Olga" in shown.text

    answer = {"title": " A  new one ", "reason": "An insult", "seen": RUDE}
    moderating.post(page.context["retitle"], answer)
    subject.refresh_from_db()
    assert str(subject) == "A new one"
    assert "Nothing is waiting" in moderating.get(QUEUE).text
    assert f"your report of the {noun}" in reporting.get("/").text
    assert f"The {noun} A new one, which was &lt;b&gt;" in moderating.get(LOG).text

    moderating.post(f"{LOG}undo/{Decision.objects.get().pk}/", {"reason": "It was a pun"})
    subject.refresh_from_db()
    assert (str(subject), Report.objects.get().is_open) == (RUDE, True)


def test_an_outsider_cannot_tell_that_it_exists(titled):
    (noun, subject), outsider = titled, visiting_as(account("Otto"))
    for key in (subject.pk, "0" * 12, "%00"):
        assert outsider.post(f"/report/{noun}/{key}", {"reason": "Rude"}).status_code == 404
    assert not Report.objects.exists()


def test_anyone_reports_the_sites_event_and_an_invitation_is_enough_for_its_league(
    client, owner, league
):
    other, site_event = create_league(owner, "Other"), make_event(owner)
    assert client.get(f"/report/league/{other.pk}?invite={league.invite}").status_code == 404
    client.post(f"/report/league/{league.pk}?invite={league.invite}", {"reason": "Rude"})
    client.post(f"/report/event/{site_event.pk}", {"reason": "A typo"})
    assert {report.titled for report in Report.objects.all()} == {league, site_event}


def test_reports_of_one_title_are_one_case(league, event, member, owner):
    for reporter, subject in ((member, league), (member, event), (owner, event)):
        report_title(reporter, subject, "Rude")
    assert [len(case.reports) for case in cases_for(moderator())] == [2, 1]


def test_a_title_that_has_changed_is_neither_reported_nor_replaced_unseen(league, member):
    maud, report = moderator(), report_title(member, league, "Rude")
    rename_league(league, "Polite")
    late = visiting_as(member).post(f"/report/league/{league.pk}", {"reason": "Bad", "seen": RUDE})
    assert "is now “Polite”" in late.text
    assert "Bad</textarea>" in late.text
    assert Report.objects.get().name == RUDE
    assert "has changed since" in visiting_as(maud).get(f"/admin/games/report/{report.pk}/").text
    with pytest.raises(ChangedError, match="is now called “Polite”"):
        retitle(maud, league, "An insult", "Untitled", seen=RUDE)


def test_an_undo_leaves_a_title_that_its_owner_has_chosen_since(league):
    decision = retitle(moderator(), league, "An insult", "Untitled league")
    rename_league(league, "Polite")
    with pytest.raises(ConflictError, match="since been called “Polite”"):
        undo(decision.moderator, decision, "A mistake")
    assert Decision.objects.get() == decision


def test_a_new_title_keeps_to_its_own_limit(league, moderating):
    answer = {"title": "x" * 41, "reason": "An insult"}
    assert "1 to 40 characters" in moderating.post(f"{LOG}retitle-league/{league.pk}/", answer).text


def test_a_report_outlives_the_makers_account_but_not_its_subject(event, owner, member, moderating):
    report = report_title(member, event, "Rude")
    delete_player(owner)
    page = moderating.get(f"/admin/games/report/{report.pk}/")
    assert "Replace the title" in page.text
    assert "made by" not in page.text
    delete_event(event)
    assert "Nothing is waiting" in moderating.get(QUEUE).text
    answer = {"title": "Gone", "reason": "An insult"}
    assert moderating.post(page.context["retitle"], answer).status_code == 404


def test_a_moderator_neither_reads_nor_judges_reports_of_their_own_titles(member):
    maud, other = moderator(), moderator("Max")
    league = create_league(maud, RUDE)
    subjects = [league, make_event(member, league), make_event(maud)]
    reports = [report_title(member, subject, "Rude") for subject in subjects]
    assert (len(cases_for(maud)), len(cases_for(other))) == (0, 3)
    for report in reports:
        with pytest.raises(NotAllowedError):
            dismiss_report(maud, report, "It is fine")


def test_a_lone_admin_is_not_told_who_reported_their_title(member):
    admin = Player.objects.create_superuser("Ada", "unused")
    report = report_title(member, make_event(admin), "Rude")
    page = visiting_as(admin).get(f"/admin/games/report/{report.pk}/")
    assert "From <bdi>a player</bdi>" in page.text


def test_a_private_name_is_reported_only_from_inside_its_league(league, member, owner, client):
    Player.objects.filter(pk=member.pk).update(is_private=True)
    assert client.get("/report/player/Mia").status_code == 404
    visiting_as(owner).post("/report/player/Mia", {"reason": "Rude"})
    assert ">Private<" in visiting_as(moderator()).get(QUEUE).text
