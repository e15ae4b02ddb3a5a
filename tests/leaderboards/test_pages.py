import re
from datetime import date, timedelta
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.dailies.actions.days import ensure_day
from games.dailies.models import Day
from tests.support.leaderboards import crowd, result
from tests.support.pages import figure, guest_visit, visiting_as, words
from tests.support.play import account, play_daily

pytestmark = pytest.mark.usefixtures("db", "clock")

TODAY = "/leaderboards/tower/today"


def rows(response):
    """Each row's rank and name."""
    found = re.findall(r'class="rank rank--(\d+)".*?<bdi>(.*?)</bdi>', response.text, re.DOTALL)
    return [(int(rank), name) for rank, name in found]


def link(response, attribute):
    found = re.search(rf'href="([^"]+)" {attribute}(?! hidden)', response.text)
    return found and unescape(found[1])


def test_the_index_leads_to_today_which_may_be_empty(client):
    response = client.get("/leaderboards", follow=True)
    assert response.redirect_chain == [(TODAY, 302)]
    assert "No one yet" in words(response)


def test_one_rank_on_the_result_the_board_around_me_and_the_profile(api):
    crowd([(50, 1)] * 60 + [(4, 1999), (4, 2000), (4, 2001), (1, 1)])
    alice = account("Alice")
    run = play_daily(alice, solve=2)
    client = visiting_as(alice)
    second_page = client.get(link(client.get(TODAY), 'rel="next"'))
    assert (62, "Alice") in rows(second_page)
    assert (62, "Alice") in rows(client.get(f"{TODAY}?around=alice"))
    assert figure(client.get(TODAY), "own-rank") == "#62"
    assert client.get(f"/api/v1{TODAY}/me").json()["rank"] == 62
    assert api.get(f"{TODAY}?around=Alice&limit=1").json()["results"][0]["rank"] == 62
    assert figure(client.get(f"/runs/{run.id}/result"), "rank") == "62"
    profile = client.get("/players/Alice")
    assert figure(profile, "rank") == "62"
    assert "62 / 65" in words(profile)


def test_pages_lead_both_ways(client):
    crowd([(1, number) for number in range(110)])
    first = client.get(TODAY)
    second = client.get(link(first, 'rel="next"'))
    third = client.get(link(second, 'rel="next"'))
    assert [rank for page in (first, second, third) for rank, _ in rows(page)] == [*range(1, 111)]
    assert (link(first, 'rel="prev"'), link(third, 'rel="next"')) == (None, None)
    assert rows(client.get(link(third, 'rel="prev"'))) == rows(second)


def test_a_name_that_is_not_there_is_said_so_above_the_top_and_stays_text(client):
    result("Alice", 5)
    response = client.get(TODAY, {"around": '"><b>x</b>'})
    assert "Nobody of that name" in words(response)
    assert rows(response) == [(1, "Alice")]
    assert "<b>" not in response.text


def test_steps_skip_dates_with_no_daily_and_stop_at_today(client):
    result("Alice", 5, on=date(2026, 11, 20))
    ensure_day("tower", date(2026, 12, 26))
    today = client.get(TODAY)
    assert link(today, 'aria-label="Later day"') is None
    earlier = client.get(link(today, 'aria-label="Earlier day"'))
    assert "Fri 20 November 2026 1 player Final" in words(earlier)
    assert link(earlier, 'aria-label="Earlier day"') is None
    assert link(earlier, 'aria-label="Later day"') == TODAY
    month = client.get("/leaderboards/tower/2026-12")
    assert link(month, 'aria-label="Earlier month"') == "/leaderboards/tower/2026-11"


@pytest.mark.parametrize("board", ["2026-11-20", "2026-W47", "2020-01", "2030-W01", "best"])
def test_every_link_to_another_leaderboard_works(client, board):
    result("Alice", 5, on=date(2026, 11, 20))
    hrefs = re.findall(
        'href="(/leaderboards/[^"]+)"', client.get(f"/leaderboards/tower/{board}").text
    )
    assert len(hrefs) >= 7
    assert {client.get(href).status_code for href in set(hrefs)} == {200}


@pytest.mark.parametrize("board", ["2026-12-25", "best"])
def test_rows_link_to_profiles_and_once_the_day_has_closed_to_replays(client, clock, board):
    replay = f"/runs/{play_daily(account('Zoë'), solve=1).id}/review"
    before = client.get(f"/leaderboards/tower/{board}").text
    assert 'href="/players/Zo%C3%AB?game=tower"' in before
    assert replay not in before
    clock.shift(timedelta(hours=13))
    assert replay in client.get(f"/leaderboards/tower/{board}").text
    assert client.get(replay).status_code == 200


def test_simulated_players_are_marked(client):
    result("demo-otter-1", 5)
    result("demolition", 4)
    assert "1 demo-otter-1 simulated 5 1.000 s 2 demolition 4" in words(client.get(TODAY))


def test_a_guest_is_told_their_rank_and_offered_a_name():
    result("Alice", 50)
    guest, client = guest_visit()
    play_daily(guest, solve=1)
    response = client.get(TODAY)
    assert "With a name, you would be #2 Sign up" in words(response)
    assert rows(response) == [(1, "Alice")]


def test_a_void_day_says_so(client):
    ensure_day("tower", date(2026, 12, 25))
    Day.objects.update(is_void=True)
    assert "This day is void" in words(client.get(TODAY))


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("chess/today", 404),
        ("tower/2027-01-01", 404),
        ("tower/2026-13", 400),
        ("die/best?after=x", 400),
    ],
)
def test_a_bad_address_gets_an_error_page(path, status):
    assert Client().get(f"/leaderboards/{path}").status_code == status


@pytest.mark.parametrize("board", ["today", "2026-W52", "best"])
def test_queries_do_not_grow_with_rows(board):
    client = visiting_as(crowd([(number, 1) for number in range(61)])[0])  # On neither page.

    def queries(limit):
        with CaptureQueriesContext(connection) as captured:
            assert len(rows(client.get(f"/leaderboards/tower/{board}?limit={limit}"))) == limit
        return len(captured)

    queries(1)  # Renews the session, and builds the rank index if there is Redis.
    assert queries(2) == queries(60)


def test_the_beginning_of_a_name_finds_every_name_that_begins_so(client):
    for name, score in [("Bob", 9), ("Alice", 7), ("Natalie", 6), ("ALİ-Can", 5)]:
        result(name, score)
    assert rows(client.get(TODAY, {"around": "ali"})) == [(2, "Alice"), (4, "ALİ-Can")]
    assert "Nobody of that name" in words(client.get(TODAY, {"around": "%"}))


def test_a_name_leads_to_the_profile_of_the_boards_game(client):
    result("Alice", 5)
    result("Alice", 40, game="die")
    assert '"/players/Alice?game=die"' in client.get("/leaderboards/die/today").text


def test_the_digits_that_decide_a_rank_are_shown(client):
    crowd([(5, 61_212), (5, 61_213)])
    assert "1 p0 5 1:01.212 2 p1 5 1:01.213" in words(client.get(TODAY))
