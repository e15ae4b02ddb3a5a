from datetime import date, timedelta
from urllib.parse import quote

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.actions.days import today
from games.dailies.models import Day
from games.leaderboards.actions.standings import refresh_day
from games.moderation.actions.decisions import ban, unban
from games.runs.models import Run
from tests.support.api import refusal
from tests.support.leaderboards import crowd, ranks, result
from tests.support.play import play

TOWER = "/leaderboards/tower/today"
EVERY_BOARD = ["today", "2026-12-25", "2026-W52", "2026-12", "all-time", "best"]


def follow(api, url):
    assert url.startswith("http://testserver/api/v1/")
    return api.get(url.removeprefix("http://testserver")).json()


def every_board(api, clock):
    """What each leaderboard says, two seconds from now."""
    clock.shift(2)
    pages = [api.get(f"/leaderboards/tower/{board}").json() for board in EVERY_BOARD]
    return [(page["count"], ranks(page["results"])) for page in pages]


def test_a_row_has_the_promised_shape(api):
    alice = api.sign_up("Alice")
    run = play(alice.start(), solve=2)
    row = {"rank": 1, "name": "Alice", "points": 4, "score": 4, "time_ms": 2000, "run": run.id}
    for board in EVERY_BOARD:
        summed = board in ("2026-W52", "2026-12", "all-time")
        expected = {**row, "score": None, "run": None} if summed else row
        page = api.get(f"/leaderboards/tower/{board}").json()
        assert page == {"count": 1, "results": [expected], "next": None, "previous": None}
        assert alice.get(f"/leaderboards/tower/{board}/me").json() == expected


@pytest.mark.parametrize(("game", "best", "worst"), [("tower", 9, 2), ("die", 120, 300)])
def test_score_then_time_decide_and_equals_share_a_rank(api, game, best, worst):
    crowd([(worst, 1), (best, 7), (best, 5), (best, 7)], game=game)
    rows = api.get(f"/leaderboards/{game}/today").json()["results"]
    assert ranks(rows) == [(1, "p2"), (2, "p1"), (2, "p3"), (4, "p0")]


def test_a_thousand_ties_are_paged_once_each_while_scores_arrive(api):
    crowd([(10, 5000)] * 1000)
    page, seen = api.get(f"{TOWER}?limit=90").json(), []
    while True:
        seen += page["results"]
        if not page["next"]:
            break
        result(f"equal{len(seen)}", 10, 5000)
        result(f"worse{len(seen)}", 10, 5001)
        page = follow(api, page["next"])
    tied = [row for row in seen if row["name"].startswith("p")]
    assert [row["name"] for row in tied] == [f"p{number}" for number in range(1000)]
    assert {row["rank"] for row in tied} == {1}
    assert {row["rank"] for row in seen if row["name"].startswith("worse")} == {1012}


def test_better_scores_arriving_repeat_no_row(api):
    crowd([(10, 5000)] * 6)
    first = api.get(f"{TOWER}?limit=3").json()
    result("better", 11)
    assert ranks(follow(api, first["next"])["results"]) == [(2, "p3"), (2, "p4"), (2, "p5")]


def test_previous_retraces_next(api):
    crowd([(number // 3, 1) for number in range(11)])
    pages = [api.get(f"{TOWER}?limit=4").json()]
    while pages[-1]["next"]:
        pages.append(follow(api, pages[-1]["next"]))
    assert [len(page["results"]) for page in pages] == [4, 4, 3]
    assert [follow(api, page["previous"]) for page in pages[1:]] == pages[:-1]


def test_paging_across_midnight_stays_on_the_day(api, clock):
    crowd([(2, 1), (1, 1)])
    first = api.get(f"{TOWER}?limit=1").json()
    clock.shift(timedelta(days=1))
    assert ranks(follow(api, first["next"])["results"]) == [(2, "p1")]


@pytest.mark.parametrize(
    ("name", "first"), [("p0", 1), ("p2", 1), ("p3", 2), ("P5", 4), ("p7", 6), ("p9", 6)]
)
def test_around_centres_a_full_page_on_the_player(api, name, first):
    crowd([(20 - number, 1) for number in range(10)])
    page = api.get(f"{TOWER}?around={name}&limit=5").json()
    assert [row["rank"] for row in page["results"]] == list(range(first, first + 5))
    assert (bool(page["previous"]), bool(page["next"])) == (first > 1, first < 6)


def test_limit_is_fifty_unless_given_and_two_hundred_at_most(api):
    crowd([(1, number) for number in range(205)])
    limits = ["", "?limit=1", "?limit=201", "?limit=" + "9" * 5000]
    assert [len(api.get(TOWER + q).json()["results"]) for q in limits] == [50, 1, 200, 200]


@pytest.mark.parametrize(
    ("route", "status"),
    [
        *[(f"tower/today?limit={limit}", 400) for limit in ("0", "-1", "x", "1.5", "")],
        *[(f"tower/today?after={place}", 400) for place in ("x", "f" * 32, "%00")],
        (f"tower/today?around=a&before={'0' * 32}", 400),
        ("tower/2026-02-30", 400),
        ("tower/2026-W54", 400),
        *[(f"tower/today?around={quote(name)}", 404) for name in ("nobody", "\0", "x" * 999)],
        ("tower/2026-12-26", 404),
        ("tower/2020-01-01", 404),
        ("tower/weekly", 404),
        ("chess/today", 404),
        ("tower/today/me", 401),
    ],
)
def test_a_bad_request_is_refused(api, route, status):
    assert refusal(api.get(f"/leaderboards/{route}"))[0] == status


@pytest.mark.parametrize("place", [f"after={'f' * 16}{'0' * 16}", f"before={'0' * 32}"])
def test_beyond_either_end_is_an_empty_page(api, place):
    result("Alice", 5)
    page = api.get(f"{TOWER}?{place}").json()
    assert page == {"count": 1, "results": [], "next": None, "previous": None}


def test_the_top_page_is_kept_briefly_and_can_be_shared_by_a_cdn(api, clock):
    browser = Client()
    browser.force_login(result("Alice", 5))
    first = browser.get(f"/api/v1{TOWER}")
    assert first["Cache-Control"] == "public, max-age=1"
    assert "Cookie" not in first.get("Vary", "")
    assert not first.cookies
    unchanged = {"If-None-Match": first["ETag"]}
    assert browser.get(f"/api/v1{TOWER}", headers=unchanged).status_code == 304
    result("Bob", 6)
    clock.shift(1)
    assert browser.get(f"/api/v1{TOWER}", headers=unchanged).json()["count"] == 2


def test_a_kept_page_costs_no_query(api, django_assert_num_queries):
    result("Alice", 5)
    with time_machine.travel(timezone.now(), tick=False):
        first = api.get(TOWER)
        with django_assert_num_queries(0):
            assert api.get(TOWER).content == first.content


def test_me_is_never_stale_or_cached(api):
    alice = api.sign_up("Alice")
    absent = alice.get(f"{TOWER}/me")
    play(alice.start(), solve=1)
    assert alice.get(f"{TOWER}/me").json()["rank"] == 1
    result("Bob", 99)
    present = alice.get(f"{TOWER}/me")
    assert (absent.status_code, present.json()["rank"]) == (404, 2)
    assert all("no-store" in response["Cache-Control"] for response in (absent, present))


def test_a_guest_is_told_the_row_that_signing_up_gives(api, clock):
    crowd([(9, 1), (2, 1000), (1, 1)])
    guest = api.guest()
    play(guest.start(), solve=2)
    clock.shift(timedelta(days=1))
    result("Bob", 2, 1000, on=date(2026, 12, 26))
    play(guest.start(), solve=1)
    boards = ["today", "2026-W52", "all-time", "best"]
    promised = [guest.get(f"/leaderboards/tower/{board}/me").json() for board in boards]
    assert api.get(TOWER).json()["count"] == 1
    alice = guest.sign_up("Alice")
    given = [alice.get(f"/leaderboards/tower/{board}/me").json() for board in boards]
    assert given == [{**row, "name": "Alice"} for row in promised]
    assert [row["rank"] for row in given] == [1, 2, 2, 2]


def test_a_ban_or_a_deletion_clears_every_board_and_unbanning_restores_it(api, clock):
    carol = api.sign_up("Carol")
    alice, _ = result("Alice", 9), result("Bob", 1)
    play(carol.start(), solve=1)
    whole = every_board(api, clock)
    assert whole == [(3, [(1, "Alice"), (2, "Carol"), (3, "Bob")])] * 6
    moderator = Player.objects.create_superuser("Moderator")
    for decide, expected in [(ban, [(2, [(1, "Carol"), (2, "Bob")])] * 6), (unban, whole)]:
        decide(moderator, alice, "A reason.")
        assert every_board(api, clock) == expected
    assert carol.delete("/me").status_code == 204
    assert every_board(api, clock) == [(2, [(1, "Alice"), (2, "Bob")])] * 6


def test_a_void_day_leaves_every_board_until_it_is_restored(api, clock):
    crowd([(1, number) for number in range(250)])
    whole = every_board(api, clock)
    for void, expected in [(True, [(0, [])] * 6), (False, whole)]:
        Day.objects.update(is_void=void)
        refresh_day(today("tower"))
        assert every_board(api, clock) == expected


def test_three_losses_rank_last_and_a_run_never_played_does_not(api, clock):
    result("Alice", 2, 40_000)
    loser, idler = api.sign_up("Loser"), api.sign_up("Idler")
    play(loser.start(), skip=3)
    idler.start()
    clock.shift(timedelta(hours=13))
    page = api.get("/leaderboards/tower/2026-12-25").json()
    assert ranks(page["results"]) == [(1, "Alice"), (2, "Loser")]
    assert [who.get("/me").json()["games"]["tower"]["streak"] for who in (loser, idler)] == [1, 0]


@pytest.mark.parametrize("board", ["2026-12-25", "2026-W52", "all-time"])
def test_a_closed_day_is_whole_with_no_worker(api, clock, board):
    play(api.sign_up("Alice").start(), solve=2, resign=False)
    assert api.get(TOWER).json()["count"] == 0
    clock.shift(timedelta(hours=13))
    assert api.get(f"/leaderboards/tower/{board}").json()["results"][0]["points"] == 4
    assert not Run.objects.open().exists()


def test_a_week_runs_across_new_year(api, clock):
    clock.shift(timedelta(days=11))
    for on in (date(2026, 12, 31), date(2027, 1, 1), date(2027, 1, 3), date(2027, 1, 4)):
        result("Alice", 10, on=on)
    boards = ["2026-W53", "2027-W01", "2026-12", "2027-01"]
    rows = [api.get(f"/leaderboards/tower/{board}").json()["results"][0] for board in boards]
    assert [row["points"] for row in rows] == [30, 10, 10, 30]


def test_a_third_game_gets_its_leaderboards(api, toy):
    play(api.sign_up("Alice").start(toy.name), solve=2)
    assert api.get(f"/leaderboards/{toy.name}/all-time").json()["results"][0]["points"] == 2


def test_queries_do_not_grow_with_rows(api):
    crowd([(number % 40, number % 7) for number in range(230)])

    def queries(limit):
        with CaptureQueriesContext(connection) as captured:
            api.get(f"{TOWER}?around=p20&limit={limit}")
        return len(captured)

    queries(1)  # Builds the rank index, if there is Redis.
    assert queries(2) == queries(200)
