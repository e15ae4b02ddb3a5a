from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.utils.html import strip_tags

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.names import rename
from games.accounts.actions.privacy import set_private
from games.dailies.actions.days import ensure_day, today
from games.moderation.actions.decisions import ban, void_day
from games.runs.actions.starting import start_daily
from games.site.kept import kept_settings
from games.site.models import SiteSettings
from tests.support.leaderboards import TODAY, crowd, player_named, result
from tests.support.play import play
from tests.support.staff import moderator

FEED, ATOM = "/feeds/winners.atom", {"": "http://www.w3.org/2005/Atom"}
YESTERDAY = TODAY - timedelta(days=1)

pytestmark = pytest.mark.usefixtures("db", "clock")


def entries(client, field, address=FEED, **headers):
    feed = ElementTree.fromstring(client.get(address, headers=headers).content)
    return [entry.findtext(field, namespaces=ATOM) for entry in feed.findall("entry", ATOM)]


def summary(client):
    [html] = entries(client, "summary")
    return " ".join(strip_tags(html.replace("<td>", " ").replace("<th>", " ")).split())


def test_each_closed_day_is_an_entry_with_its_podium(client):
    for name, score in (("O'Brien", 9), ("Bob", 8), ("Cy", 7), ("Di", 6)):
        result(name, score, on=YESTERDAY)
    result("Early", 50)
    response = client.get(FEED)
    assert response["Content-Type"] == "application/atom+xml; charset=utf-8"
    assert entries(client, "title") == ["Tower, 24 December 2026: O'Brien wins"]
    assert entries(client, "updated") == ["2026-12-25T00:30:00+00:00"]
    assert summary(client) == (
        "Rank Player Score Time 1 O&#x27;Brien 9 1.000 s 2 Bob 8 1.000 s 3 Cy 7 1.000 s"
        " 4 players ranked."
    )
    assert 'href="http://testserver/leaderboards/tower/2026-12-24"' in response.text
    assert 'href="http://testserver/players/Bob?game=tower"' in entries(client, "summary")[0]


def test_each_game_has_a_feed_that_its_leaderboards_link_to(client, toy):
    kept_settings.keep(SiteSettings(name="Tom & <Jo>"))
    ensure_day("tower", YESTERDAY)
    result("Ada", 3, game="die", on=YESTERDAY), result("Bob", 9, game="die", on=YESTERDAY)
    result("Cy", 1, game=toy.name, on=YESTERDAY - timedelta(days=1))
    die = "Die, 24 December 2026: Ada wins"
    assert entries(client, "title") == [die, f"{toy.title}, 23 December 2026: Cy wins"]
    assert entries(client, "title", "/feeds/die/winners.atom") == [die]
    assert "<title>Tom &amp; &lt;Jo&gt;: winners</title>" in client.get(FEED).text
    link = 'rel="alternate" type="application/atom+xml" href="/feeds/die/winners.atom"'
    assert link in client.get("/leaderboards/die/all-time").text
    assert client.get("/feeds/chess/winners.atom").status_code == 404


@pytest.mark.parametrize(
    ("tied", "title", "ending"),
    [
        (2, "p0 and p1 tie for first", "1 p1 5 0.100 s 3 p2 4 0.100 s 3 players ranked."),
        (12, "12 players tie for first", "shared by 2 more. 13 players ranked."),
    ],
)
def test_a_tie_shares_the_win(client, tied, title, ending):
    crowd([(5, 100)] * tied + [(4, 100)], on=YESTERDAY)
    assert entries(client, "title") == [f"Tower, 24 December 2026: {title}"]
    assert summary(client).endswith(ending)


def test_an_entry_follows_its_leaderboard_and_keeps_its_id(client):
    ada, bob, cy = (
        result(name, score, on=YESTERDAY) for name, score in (("Ada", 9), ("Bob", 8), ("Cy", 7))
    )
    first_ids, staff = entries(client, "id"), moderator()
    for change, title, gone in (
        (lambda: rename(ada, "Adele"), "Adele wins", "Ada"),
        (lambda: set_private(ada, True), "Bob wins", "Adele"),
        (lambda: ban(staff, bob, "Cheating"), "Cy wins", "Bob"),
        (lambda: delete_player(cy), "no winner", "Cy"),
        (lambda: set_private(ada, False), "Adele wins", "Cy"),
        (
            lambda: void_day(staff, ensure_day("tower", YESTERDAY), "Leak"),
            "the day is void",
            "Adele",
        ),
    ):
        known = {"If-None-Match": client.get(FEED)["ETag"]}
        assert client.get(FEED, headers=known).status_code == 304
        change()
        assert entries(client, "title", **known) == [f"Tower, 24 December 2026: {title}"]
        assert gone not in client.get(FEED).text
    assert entries(client, "id", Host="localhost") == first_ids
    assert entries(client, "id", **{"If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT"})


def test_a_day_waits_until_the_runs_left_open_at_its_close_are_counted(client, clock):
    result("Bob", 1)
    play(start_daily(player_named("Ada"), "tower")[0], solve=3, resign=False)
    closes_at = today("tower").closes_at
    clock.move_to(closes_at + timedelta(seconds=1), tick=False)
    assert entries(client, "title") == []
    clock.move_to(closes_at + timedelta(seconds=4))
    assert entries(client, "title") == ["Tower, 25 December 2026: Ada wins"]


def test_it_takes_the_same_few_queries_for_any_number_of_days(
    client, django_assert_max_num_queries
):
    for back in range(1, 7):
        result("Ada", back, on=TODAY - timedelta(days=back))
    with django_assert_max_num_queries(5):
        assert len(set(entries(client, "id"))) == 6


def test_one_readers_failed_precondition_is_not_kept_for_the_others(client):
    answer = client.get("/feeds/winners.atom", headers={"If-Match": '"other"'})
    assert (answer.status_code, answer["Cache-Control"]) == (412, "private, max-age=0")
