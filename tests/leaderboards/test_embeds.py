import re
from datetime import timedelta
from html import unescape

import pytest

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.privacy import set_private
from games.dailies.actions.days import today
from games.leagues.actions import create_league, join_league
from games.leagues.embedding import set_embedding
from games.moderation.actions.decisions import void_day
from games.site.kept import kept_settings
from games.site.models import SiteSettings
from tests.support.api import Api, refusal
from tests.support.leaderboards import crowd, player_named, result
from tests.support.pages import visiting_as, words
from tests.support.staff import moderator

TODAY = "/embed/tower/today"

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def league(db, clock):
    league = create_league(result("Olga", 5), 'Otters "<b>"')
    join_league(league, result("Mia", 3))
    return league


def board_of(league):
    return f"/leagues/{league.pk}/leaderboards/tower/today"


def snippet(page):
    found = re.search(r'<input id="link" value="([^"]*)"', page.text)
    return found and unescape(found[1])


def source(page):
    return re.search('src="http://testserver([^"]*)"', snippet(page))[1]


def may_be_framed(response):
    policy = response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    return "frame-ancestors" not in policy and "X-Frame-Options" not in response


def test_it_shows_the_top_under_the_sites_name_and_links_out_of_its_frame(client):
    kept_settings.keep(SiteSettings(name="Pegs"))
    crowd([(score, 1000) for score in range(12, 0, -1)])
    page = client.get(f"{TODAY}?limit=2&theme=dark")
    assert words(page) == (
        "Tower Fri 25 Dec 2026 RankPlayerScoreTime 1 p0 12 1.000 s 2 p1 11 1.000 s"
        " 12 players Play on Pegs"
    )
    assert 'data-theme="dark"' in page.text
    assert page.text.count("<a ") == page.text.count('target="_blank" rel="noopener"') == 4
    assert client.get(TODAY).text.count('scope="row"') == 10
    assert may_be_framed(page)
    assert not may_be_framed(client.get("/leaderboards/tower/today"))


def test_the_snippet_of_a_running_period_moves_on_and_that_of_a_past_one_stays(client, clock, toy):
    result("Ada", 5)
    slugs = ("today", "2026-12-25", "2026-W52", "2026-12", "2026-W51", "form", "best")
    sources = [source(client.get(f"/leaderboards/tower/{slug}")) for slug in slugs]
    moving = ["today", "today", "week", "month", "2026-W51", "form", "best"]
    assert sources == [f"/embed/tower/{slug}" for slug in moving]
    assert "21 Dec – 27 Dec 2026 RankPlayerPointsTime 1 Ada" in words(client.get(sources[2]))
    assert client.get(source(client.get(f"/leaderboards/{toy.name}/today"))).status_code == 200
    clock.shift(timedelta(days=3))
    assert "28 Dec – 3 Jan 2027 No one yet" in words(client.get(sources[2]))


def test_no_copy_outlasts_midnight(client, clock):
    assert client.get(TODAY)["Cache-Control"] == "public, max-age=10"
    clock.move_to(today("tower").ends_at - timedelta(seconds=4), tick=False)
    page = client.get(TODAY)
    assert page["Cache-Control"] == "public, max-age=4"
    assert 'data-refresh-ms="4000"' in page.text


def test_a_void_day_says_so(client):
    result("Ada", 5), void_day(moderator(), today("tower"), "Leaked")
    assert "This day is void" in words(client.get(TODAY))


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        (f"{TODAY}?theme=<b>", 400, "theme: Give light, dark or auto."),
        (f"{TODAY}?limit=0", 400, "limit: Give a whole number"),
        ("/embed/chess/today", 404, "There is no such game"),
        ("/embed/tower/2026-12-26", 404, "has not opened yet"),
        ("/embed/leagues/%00/tower/today", 404, "no longer shared"),
    ],
)
def test_a_refusal_can_be_read_in_the_frame(address, status, cause):
    page = visiting_as(player_named("Ada")).get(address)
    assert (page.status_code, cause in words(page), may_be_framed(page)) == (status, True, True)
    assert (list(page.cookies), "Ada" in page.text) == ([], False)


def test_an_owner_turns_a_leagues_on_replaces_it_and_turns_it_off(league, client):
    owner, board = visiting_as(player_named("Olga")), board_of(league)

    def press(value, **fields):
        return owner.post(f"{board}/embedding", {"embedding": value, **fields}, follow=True)

    assert snippet(owner.get(board)) is None
    page = press("on", seen="")
    first = source(page)
    assert 'title="Otters &quot;&lt;b&gt;&quot;: Tower leaderboard"' in snippet(page)
    assert "1 Olga 5 1.000 s 2 Mia 3" in words(client.get(first))
    assert client.get(first)["Cache-Control"] == "private, max-age=0"
    assert "changed meanwhile" in words(press("on", seen=""))
    assert client.get(first).status_code == 200
    second = source(press("on", seen=first.split("/")[3]))
    assert [client.get(each).status_code for each in (first, second)] == [404, 200]
    assert snippet(press("off", seen="from an old page")) is None
    assert client.get(second).status_code == 404


def test_a_member_is_told_of_it_but_gets_no_key_and_no_switch(league):
    member = visiting_as(player_named("Mia"))
    assert "outside the league" not in member.get(board_of(league)).text
    set_embedding(league, True)
    page = member.get(board_of(league))
    assert ("outside the league" in page.text, league.embed_key in page.text) == (True, False)
    assert member.post(f"{board_of(league)}/embedding", {"embedding": "off"}).status_code == 403


def test_a_leagues_shows_no_private_player_and_no_name_from_the_roster(league):
    hermit = result("Hermit", 4, time_ms=7777)
    join_league(league, hermit), set_private(hermit, True), set_embedding(league, True)
    league.memberships.update(listed_name="Real Name")
    result("Outsider", 9)
    page = visiting_as(hermit).get(f"/embed/leagues/{league.embed_key}/tower/today")
    assert "1 Olga 5 1.000 s 2 A private player 3 Mia 3 1.000 s 3 players" in words(page)
    assert not any(word in page.text for word in ("Hermit", "7.777", "Real Name", "Outsider"))


def test_programs_can_switch_it_too(league, client):
    owner, member = (Api(token=issue_token(player_named(name))) for name in ("Olga", "Mia"))
    route = f"/leagues/{league.pk}/embedding"
    assert owner.get(route).json() == {"key": None}
    key = owner.post(route).json()["key"]
    assert owner.get(route).json() == {"key": key}
    for method in ("GET", "POST", "DELETE"):
        assert refusal(member.request(method, route)) == (403, "not_allowed")
    assert client.get(f"/embed/leagues/{key}/die/all-time").status_code == 200
    assert owner.delete(route).status_code == 204
    assert client.get(f"/embed/leagues/{key}/die/all-time").status_code == 404
