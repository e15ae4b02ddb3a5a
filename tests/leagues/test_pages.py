from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from games.accounts.actions.names import rename
from games.leagues.actions import create_league, join_league
from games.leagues.models import League
from tests.support.forms import form_on, new_browser
from tests.support.leaderboards import crowd, player_named, result
from tests.support.pages import guest_visit, sign_in, visiting_as, words
from tests.support.play import account


@pytest.fixture
def league(db, clock):
    league = create_league(player_named("Olive"), "<b>Us</b>")
    join_league(league, player_named("Mia"))
    return league


def as_(name):
    return visiting_as(player_named(name))


def test_a_name_is_text_on_every_page(league):
    board = f"/leagues/{league.pk}/leaderboards/tower/today"
    pages = [as_("Olive").get(path) for path in ("/leagues", f"/leagues/{league.pk}", board)]
    for response in [*pages, Client().get(f"/invites/{league.invite}")]:
        assert "&lt;b&gt;Us" in response.text
        assert "<b>" not in response.text


def test_only_the_owner_sees_the_link_and_the_download(league):
    result("Mia", 3)
    board = f"/leagues/{league.pk}/leaderboards/tower/today"
    for name, is_owner in [("Olive", True), ("Mia", False)]:
        assert (league.invite in as_(name).get(f"/leagues/{league.pk}").text) == is_owner
        assert ("Download as CSV" in as_(name).get(board).text) == is_owner
    assert "1,Mia,3,3,1000" in as_("Olive").get(f"{board}/csv").text


@pytest.mark.parametrize(
    ("method", "path", "for_strangers", "for_members"),
    [
        ("get", "", 404, 200),
        ("get", "/leaderboards/die/best", 404, 200),
        ("get", "/leaderboards/die/best/csv", 404, 403),
        ("get", "/leaderboards/die/best/xlsx", 404, 403),
        *[("post", path, 302, 403) for path in ("", "/invite", "/remove", "/let-in", "/delete")],
    ],
)
def test_who_may_do_what(league, method, path, for_strangers, for_members):
    def answer(client, league_id):
        response = getattr(client, method)(f"/leagues/{league_id}{path}", {"name": "Olive"})
        return response.status_code, response.get("Location", "").replace(league_id, "ID")

    before = League.objects.values().get()
    for client, status in [(Client(), 302), (as_("Stranger"), for_strangers)]:
        assert answer(client, league.pk) == answer(client, "0" * 12)
        assert answer(client, league.pk)[0] == status
    assert answer(as_("Mia"), league.pk)[0] == for_members
    assert (League.objects.values().get(), league.memberships.count()) == (before, 2)


def test_a_member_who_is_signed_out_is_led_through_the_sign_in_to_the_board(league, client):
    join_league(league, account("Nina"))
    board = f"/leagues/{league.pk}/leaderboards/die/best"
    offer = client.get(board, follow=True)
    assert "Us" not in words(offer)
    assert sign_in(client, "Nina", next=offer.context["next"]).url == board


def test_remove_goes_by_who_the_member_is_and_keeps_them_out_until_let_in(league):
    owner, mia = new_browser(player_named("Olive")), player_named("Mia")
    path, invitation = f"/leagues/{league.pk}", f"/invites/{league.invite}"
    remove = form_on(owner.get(path), "Remove Mia")
    rename(mia, "Mina")
    remove.send(owner)
    assert "You were removed" in words(visiting_as(mia).post(invitation))
    assert not mia.memberships.exists()
    form_on(owner.get(path), "Let back in").send(owner)
    visiting_as(mia).post(invitation)
    assert mia.memberships.exists()


def test_deleting_asks_first_and_only_deletes_the_league_that_it_showed(league):
    owner, path = new_browser(player_named("Olive")), f"/leagues/{league.pk}/delete"
    confirm = form_on(owner.get(path), "Delete for good")
    join_league(league, player_named("Nina"))
    again = owner.get(confirm.send(owner).url)
    assert "with 3 members. Nothing was done." in again.text
    form_on(again, "Delete for good").send(owner)
    assert not League.objects.exists()


def test_the_workbook_keeps_names_as_text(league):
    for name in ("007", "3-4", "1E5"):
        join_league(league, result(name, 3))
    file = as_("Olive").get(f"/leagues/{league.pk}/leaderboards/tower/today/xlsx").content
    table = CalamineWorkbook.from_filelike(BytesIO(file)).get_sheet_by_index(0).to_python()
    assert [row[1] for row in table] == ["name", "007", "3-4", "1E5"]


def test_opening_an_invitation_joins_nobody_and_a_guest_is_sent_to_sign_up(league):
    invitation = f"/invites/{league.invite}"
    assert "Join league" in words(as_("Nina").get(invitation))
    assert f"/sign-up?next={invitation}" == guest_visit()[1].post(invitation).url
    assert league.memberships.count() == 2


def test_the_owner_renames_replaces_the_link_removes_and_deletes(league):
    owner, path = as_("Olive"), f"/leagues/{league.pk}"
    assert "cannot hold control" in words(owner.post(path, {"name": "a\x07"}))
    assert "Ours" in words(owner.post(path, {"name": "Ours"}, follow=True))
    owner.post(f"{path}/invite")
    assert Client().get(f"/invites/{league.invite}").status_code == 404
    assert "1 member " in words(owner.post(f"{path}/remove", {"name": "Mia"}, follow=True))
    assert "Ours is deleted" in words(owner.post(f"{path}/delete", follow=True))
    assert not League.objects.exists()


def test_a_member_leaves(league):
    mia = as_("Mia")
    response = mia.post(f"/leagues/{league.pk}/remove", {"name": "Mia"}, follow=True)
    assert "You have left" in words(response)
    assert mia.get(f"/leagues/{league.pk}").status_code == 404


def test_queries_do_not_grow_with_members_or_leagues(league):
    owner, path = as_("Olive"), f"/leagues/{league.pk}"
    result("Olive", 1)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            for page in ("/leagues", path, f"{path}/leaderboards/tower/today"):
                assert owner.get(page).status_code == 200
        return len(captured)

    queries()  # Renews the session.
    few = queries()
    for player in crowd([(2, 2)] * 10):
        join_league(league, player)
        create_league(player_named("Olive"), player.name)
    assert queries() == few
