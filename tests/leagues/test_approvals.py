import pytest

from games.accounts.models import Player
from games.leagues import actions, approvals
from games.leagues.actions import create_league
from games.leagues.queries import members_of, requesters_of
from tests.support.api import refusal
from tests.support.forms import form_on, new_browser
from tests.support.leaderboards import player_named
from tests.support.pages import words


@pytest.fixture
def owner(api):
    return api.sign_up("Olive")


@pytest.fixture
def league(owner):
    league = create_league(player_named("Olive"), "Us")
    setting = f"/leagues/{league.pk}/approval"
    assert owner.get(setting).json() == {"approves_joins": False}
    assert owner.request("PUT", setting, {"approves_joins": True}).json()["approves_joins"]
    return league


@pytest.fixture
def asker(api, league):
    asker = api.sign_up("Zoë")
    for _ in range(2):
        answer = asker.post(f"/invites/{league.invite}")
        assert (answer.status_code, answer.json()["waiting"]) == (202, True)
        assert "Olive" not in answer.text
    return asker


def ask(league, *names):
    for name in names:
        approvals.accept_invitation(league, player_named(name))


def test_one_who_waits_sees_nothing_until_approved(owner, league, asker):
    route = f"/leagues/{league.pk}"
    for inside in ("", "/members", "/requests", "/leaderboards/tower/today"):
        assert refusal(asker.get(route + inside))[0] == 404
    assert refusal(asker.request("PUT", f"{route}/requests/Zoë"))[0] == 404
    assert owner.get(f"{route}/requests").json() == {"results": [{"name": "Zoë"}]}
    assert owner.request("PUT", f"{route}/requests/zoë").status_code == 204
    assert asker.post(f"/invites/{league.invite}").json()["members"] == ["Olive", "Zoë"]
    assert refusal(asker.get(f"{route}/requests"))[0] == 403


def test_one_who_is_declined_asks_again_only_once_let_in(owner, league, asker):
    assert owner.delete(f"/leagues/{league.pk}/requests/Zoë").status_code == 204
    assert refusal(asker.post(f"/invites/{league.invite}")) == (403, "removed")
    owner.delete(f"/leagues/{league.pk}/removed/Zoë")
    assert asker.post(f"/invites/{league.invite}").status_code == 202


def test_nobody_is_approved_who_has_withdrawn_or_never_asked(owner, league, asker):
    player_named("Other")
    assert asker.delete(f"/leagues/{league.pk}/requests/Zoë").status_code == 204
    for name in ("Zoë", "Other", "Nobody"):
        assert refusal(owner.request("PUT", f"/leagues/{league.pk}/requests/{name}"))[0] == 404


def test_with_approval_off_again_the_link_admits_one_who_waits(league, asker):
    approvals.set_approval(league, False)
    assert asker.post(f"/invites/{league.invite}").status_code == 201
    assert requesters_of(league) == []


def test_requests_are_bounded_and_a_full_league_keeps_them(api, owner, league, asker, monkeypatch):
    monkeypatch.setattr(approvals, "MAX_REQUESTS", 1)
    monkeypatch.setattr(approvals, "MAX_LEAGUES", 1)
    approvals.set_approval(other := create_league(player_named("Olive"), "Other"), True)
    for who, asked in ((api.sign_up("Late"), league), (asker, other)):
        assert refusal(who.post(f"/invites/{asked.invite}")) == (409, "too_many_requests")
    assert refusal(api.guest().post(f"/invites/{league.invite}")) == (403, "guest")
    monkeypatch.setattr(actions, "MAX_MEMBERS", 1)
    assert refusal(owner.request("PUT", f"/leagues/{league.pk}/requests/Zoë"))[1] == "league_full"
    assert requesters_of(league) == [player_named("Zoë")]


def test_asking_and_withdrawing_on_the_pages(league):
    mia, link = new_browser(player_named("Mia")), f"/invites/{league.invite}"
    waiting = mia.get(form_on(mia.get(link), "Ask to join").send(mia).url)
    assert ("You have asked to join" in words(waiting), "Olive" in waiting.text) == (True, False)
    assert mia.get(f"/leagues/{league.pk}").status_code == 404
    form_on(mia.get("/leagues"), "Withdraw from Us").send(mia)
    assert requesters_of(league) == []


def test_approve_all_takes_only_those_whom_the_page_showed(league):
    ask(league, "Mia", "Cy", "Banned")
    owner, path = new_browser(player_named("Olive")), f"/leagues/{league.pk}"
    approve_all = form_on(owner.get(path), "Approve all")
    ask(league, "Late")
    Player.objects.filter(name="Banned").update(is_banned=True)
    page = owner.get(approve_all.send(owner).url)
    assert [member.name for member in members_of(league)] == ["Olive", "Mia", "Cy"]
    form_on(page, "Decline Late").send(owner)
    declined = new_browser(player_named("Late")).get(f"/invites/{league.invite}")
    assert "Your request was declined" in words(declined)
