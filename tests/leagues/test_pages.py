import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.leagues.actions import create_league, join_league
from games.leagues.models import League
from tests.support.leaderboards import crowd, player_named, result
from tests.support.pages import guest_visit, visiting_as, words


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
    ("method", "path", "for_members"),
    [
        ("get", "", 200),
        ("get", "/leaderboards/die/best", 200),
        ("get", "/leaderboards/die/best/csv", 403),
        *[("post", path, 403) for path in ("", "/invite", "/remove", "/delete")],
    ],
)
def test_who_may_do_what(league, method, path, for_members):
    statuses = [
        getattr(client, method)(f"/leagues/{league.pk}{path}", {"name": "Olive"}).status_code
        for client in (Client(), as_("Stranger"), as_("Mia"))
    ]
    assert statuses == [404, 404, for_members]


def test_opening_an_invitation_joins_nobody_and_a_guest_is_sent_to_sign_up(league):
    invitation = f"/invites/{league.invite}"
    assert "Join league" in words(as_("Nina").get(invitation))
    assert f"/sign-up?next={invitation}" in guest_visit()[1].post(invitation).text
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
