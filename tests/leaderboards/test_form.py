from datetime import timedelta

import pytest

from games.accounts.actions.players import create_guest
from games.infra.models import Job
from games.leaderboards.actions import form
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.actions.standings import refresh_standings
from games.leaderboards.models import BoardVersion, Entry, FormWindow, ScoreCount
from games.runs.models import Run, Verdict
from tests.leaderboards.test_standings import assert_counts_match_rows
from tests.support.jobs import run_jobs
from tests.support.leaderboards import TODAY, crowd, result
from tests.support.pages import words

DAY = timedelta(days=1)


@pytest.fixture
def game(db, clock, toy):
    """The toy game, whose days are quick to build."""
    return toy.name


def points(game, **options):
    rows = settled_leaderboard(game, "form", **options).page_after().rows
    return {row.name: row.points for row in rows}


def test_it_sums_the_best_20_of_the_last_28_days(game):
    for back in range(29):
        result("Veteran", 1000 if back == 28 else back + 1, game=game, on=TODAY - back * DAY)
    for back in range(20):
        result("Newcomer", 19, game=game, on=TODAY - back * DAY)
    assert list(points(game).items()) == [("Newcomer", 380), ("Veteran", sum(range(9, 29)))]


def test_a_day_drops_out_at_midnight_with_no_run_ending(game, clock):
    result("Ada", 50, game=game, on=TODAY - 27 * DAY)
    result("Ada", 1, game=game)
    result("Bo", 9, game=game, on=TODAY - 27 * DAY)
    assert points(game) == {"Ada": 51, "Bo": 9}
    clock.shift(DAY)
    assert points(game) == {"Ada": 1}
    clock.shift(-DAY)
    assert points(game) == {"Ada": 51, "Bo": 9}
    assert_counts_match_rows()


def test_a_day_that_came_and_went_unread_drops_out_too(game, clock):
    assert points(game) == {}
    clock.shift(5 * DAY)
    result("Ada", 50, game=game, on=TODAY + 5 * DAY)
    clock.shift(60 * DAY)
    assert points(game) == {}


def test_a_large_change_holds_up_no_page_and_ones_own_row_is_never_stale(game, clock, monkeypatch):
    monkeypatch.setattr(form, "PLAYERS_A_BATCH", 2)
    for back in (26, 27):
        crowd([(5, 1)] * 3, prefix=f"p{back}-", game=game, on=TODAY - back * DAY)
    assert len(points(game)) == 6
    clock.shift(DAY)
    assert len(points(game, may_lag=True)) == 6
    run_jobs()
    assert len(points(game, may_lag=True)) == 3
    clock.shift(DAY)
    assert points(game) == {}


def test_a_site_from_before_the_form_leaderboard_gets_one(game):
    result("Ada", 7, game=game, on=TODAY - 3 * DAY)
    result("Bo", 7, game=game, on=TODAY - 28 * DAY)
    for table in (Entry, ScoreCount, BoardVersion):
        table.objects.filter(board=f"{game}/form").delete()
    assert not FormWindow.objects.exists()
    assert points(game) == {"Ada": 7}
    assert_counts_match_rows()


def test_it_follows_a_verdict(game):
    ada = result("Ada", 7, game=game, on=TODAY - 9 * DAY)
    result(ada, 2, game=game)
    Run.objects.filter(score=7).update(verdict=Verdict.REMOVED)
    refresh_standings(ada, game, TODAY - 9 * DAY)
    assert points(game) == {"Ada": 2}


def test_it_is_in_the_api_and_on_a_page_and_a_guest_sees_their_row(api, client):
    result("Ada", 3, game="die")
    row = {"rank": 1, "name": "Ada", "points": 97, "score": None, "time_ms": 1000, "run": None}
    assert api.get("/leaderboards/die/form").json()["results"] == [row]
    page = client.get("/leaderboards/die/form")
    assert "The last 28 days" in words(page)
    assert "best 20 days" in words(page)
    assert "Earlier form" not in page.text
    guest = result(create_guest(), 4, game="die")
    assert settled_leaderboard("die", "form").row_of(guest)[:3] == (2, guest.name, 96)


def test_each_game_gets_a_job_of_its_own(game, monkeypatch):
    monkeypatch.setattr(form, "PLAYERS_A_BATCH", 0)
    for name in (game, "tower"):
        result("Ada", 1, game=name)
    for name in (game, "tower", game):
        points(name, may_lag=True)
    assert sorted(Job.objects.values_list("arguments", flat=True)) == [[game], ["tower"]]
