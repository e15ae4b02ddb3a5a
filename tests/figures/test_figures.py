"""The figures of small scenes. Each expected number is worked out from the scene's story."""

import csv
from datetime import UTC, date, datetime, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.accounts.actions.players import create_guest
from games.accounts.models import Player
from games.curation.actions.drafts import start_test
from games.dailies.models import Day, PuzzleSet, SetAccess
from games.figures import actions, counting
from games.figures.models import Census
from games.infra.models import Job
from games.moderation.actions.decisions import remove_run
from games.runs.actions.starting import start_daily, start_practice
from games.runs.models import Run
from games.trust.actions.checks import start_check
from tests.support.downloads import workbook_rows
from tests.support.jobs import run_jobs
from tests.support.pages import visiting_as, words
from tests.support.play import account, play, play_daily, reveal
from tests.support.staff import curator, draft_by, moderator
from tests.support.trust import GIVES_UP, TOO_QUICK, TWENTY_STRAIGHT, daily_as, play_as

pytestmark = pytest.mark.usefixtures("db", "clock")

PAGE = "/admin/figures/"
TODAY = date(2026, 12, 25)
DAY = timedelta(days=1)


@pytest.fixture
def admin():
    return Player.objects.create_superuser("Root", "unused")


def table(admin, name, days=90):
    """A download's rows by their first cell, without those that have nothing but noughts."""
    text = visiting_as(admin).get(f"{PAGE}{name}.csv?days={days}").content.decode("utf-8-sig")
    _, *rows = csv.reader(text.splitlines())
    numbers = {label: [int(cell) if cell else None for cell in row] for label, *row in rows}
    return {label: row for label, row in numbers.items() if any(row)}


def played_at(player, *instants):
    """Runs that began at these times of 2026, in UTC, and showed a puzzle."""
    puzzle_set = PuzzleSet.objects.create(game="tower", purpose="practice")
    for instant in instants:
        Run.objects.create(
            player=player,
            game="tower",
            mode="practice",
            puzzle_set=puzzle_set,
            number=1,
            begins_at=datetime.fromisoformat(f"2026-{instant}").replace(tzinfo=UTC),
        )


@pytest.fixture
def regulars():
    played_at(account("Ann"), "11-20T10", "11-20T11", "11-21T09", "11-27T09", "12-20T09")
    played_at(account("Ben"), "11-20T12", "11-22T09", "11-27T23:59")
    played_at(create_guest(), "11-20T13")
    played_at(account("Cat"), "12-17T09", "12-24T09")
    played_at(account("Dan"), "12-24T09", "12-25T09")
    played_at(account("Old"), "01-05T09", "12-24T10")


def test_players_are_counted_once_a_day_and_are_new_only_on_their_first(admin, regulars):
    assert table(admin, "players") == {
        "2026-11-20": [3, 3, 0],
        "2026-11-21": [1, 0, 1],
        "2026-11-22": [1, 0, 1],
        "2026-11-27": [2, 0, 2],
        "2026-12-17": [1, 1, 0],
        "2026-12-20": [1, 0, 1],
        "2026-12-24": [3, 1, 2],
        "2026-12-25": [1, 0, 1],
    }
    assert list(table(admin, "players", days=7)) == ["2026-12-20", "2026-12-24", "2026-12-25"]
    assert table(admin, "players", days=365)["2026-01-05"] == [1, 1, 0]


def test_a_return_is_on_the_very_day_and_is_unknown_until_that_day_is_over(admin, regulars):
    assert table(admin, "returns") == {
        "2026-11-20": [3, 1, 2, 1],
        "2026-12-17": [1, 0, 1, None],
        "2026-12-24": [1, None, None, None],
    }
    page = words(visiting_as(admin).get(PAGE))
    for share in ("1 day 25% 1 of 4", "7 days 75% 3 of 4", "30 days 33% 1 of 3"):
        assert f"After {share}" in page
    assert "After 30 days — Not yet known" in words(visiting_as(admin).get(f"{PAGE}?days=30"))


def test_days_follow_the_sites_time_zone_through_a_change_of_its_clocks(admin, settings):
    settings.TIME_ZONE = "America/New_York"
    # There, the first of November began at 04:00 and ended at 05:00 on the next day.
    played_at(account("Ann"), "11-01T03:59", "11-02T04:59")
    played_at(account("Ben"), "11-01T04:00", "11-02T05:00")
    assert table(admin, "returns") == {"2026-10-31": [1, 1, 0, 0], "2026-11-01": [1, 1, 0, 0]}


def test_test_plays_unseen_runs_and_deleted_players_are_left_out(admin):
    cora, gone = curator(), account("Gone")
    play(start_test(cora, draft_by(cora)), solve=1)
    start_daily(account("Shy"), "tower")
    play_daily(gone, solve=1)
    Player.objects.filter(pk=gone.pk).update(deleted_at=datetime.now(UTC))
    assert table(admin, "players") == {}
    assert "Nobody has played in these 90 days" in words(visiting_as(admin).get(PAGE))


def test_where_dailies_end_shows_once_their_day_has_closed(admin, clock, toy):
    ann, ben, cat = map(account, ("Ann", "Ben", "Cat"))
    play_daily(ann, solve=2, skip=3)
    play_daily(ben, solve=2)
    play(reveal(start_daily(cat, "tower")[0]))
    play_daily(ann, "die", solve=5)
    play(reveal(play_daily(ben, "die", solve=4, resign=False)))
    play_daily(ann, toy.name, solve=1)
    play(start_practice(ann, "tower"), skip=3)
    assert table(admin, "endings-tower") == table(admin, "endings-die") == {}

    clock.shift(DAY)
    assert table(admin, "endings-tower") == {"1": [0, 0, 1], "2": [0, 0, 1], "5": [0, 1, 0]}
    assert table(admin, "endings-die") == {"5": [1, 0, 1]}
    assert table(admin, f"endings-{toy.name}") == {"1": [0, 0, 1]}
    page = visiting_as(admin).get(PAGE).text
    assert not [name for name in ("Ann", "Ben", "Cat") if name in page]
    assert not SetAccess.objects.exists()

    Day.objects.filter(game="die").update(is_void=True)
    clock.shift(DAY)
    assert table(admin, "endings-die") == {}


def test_findings_and_checks(admin, clock, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    ann, ben = account("Ann"), account("Ben")
    daily_as(GIVES_UP, account("Cat"), clock)
    remove_run(admin, daily_as(TOO_QUICK, account("Bot"), clock), "A program")
    daily_as(TWENTY_STRAIGHT, ben, clock)
    held = daily_as(TWENTY_STRAIGHT, ann, clock)
    for way in (GIVES_UP, TWENTY_STRAIGHT):
        play_as(way, start_check(ann, held)[0], clock)
    reveal(start_check(ben, ben.runs.get())[0])

    assert table(admin, "findings") == {"2026-12-25": [1, 2, 1]}
    assert table(admin, "checks") == {"2026-12-25": [1, 1]}
    page = words(visiting_as(admin).get(PAGE))
    assert "Cleared since1 Removed1 Still held1 Never held1" in page
    assert "Asked to confirm 25 Dec 2026: 2" in page


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(counting, "PLAYERS_A_QUERY", 2)
    monkeypatch.setattr(actions, "ROWS_IN_A_REQUEST", 1)
    monkeypatch.setattr(actions, "ROWS_IN_A_JOB", 1)


def test_a_large_site_is_counted_by_jobs_that_may_repeat(admin, regulars, small_steps, clock):
    client, counts = visiting_as(admin), Job.objects.filter(name="count_figures")
    for _ in range(2):
        assert "Counting" in words(client.get(PAGE))
    assert client.get(f"{PAGE}players.csv").url == PAGE
    first_step = counts.get().arguments
    for _ in range(2):
        actions.count_figures.function(*first_step)
    run_jobs()
    actions.count_figures.function(*first_step)
    assert table(admin, "returns")["2026-11-20"] == [3, 1, 2, 1]
    assert table(admin, "players")["2026-12-24"] == [3, 1, 2]

    played_at(account("Eve"), "12-24T20")
    clock.shift(timedelta(hours=1))
    assert "Newer figures are being counted" in words(client.get(PAGE))
    assert table(admin, "players")["2026-12-24"] == [3, 1, 2]
    run_jobs()
    assert table(admin, "players")["2026-12-24"] == [4, 2, 2]


def test_fresh_figures_read_no_run_and_a_clock_that_steps_back_does_not_freeze_them(admin, clock):
    client = visiting_as(admin)
    client.get(PAGE)
    with CaptureQueriesContext(connection) as queries:
        client.get(f"{PAGE}?days=7")
    assert not [each for each in queries if "games_run" in each["sql"]]
    clock.shift(-DAY)
    client.get(PAGE)
    assert Census.objects.get().as_of.date() == TODAY - DAY


def test_a_table_downloads_as_a_workbook_too(admin, regulars):
    response = visiting_as(admin).get(f"{PAGE}returns.xlsx?days=7")
    header, *rows = workbook_rows(response)
    assert "returns-2026-12-19-to-2026-12-25.xlsx" in response["Content-Disposition"]
    assert list(header) == ["date", "new", "back_after_1", "back_after_7", "back_after_30"]
    assert (len(rows), list(rows[5][:2])) == (7, ["2026-12-24", 1])


@pytest.mark.parametrize("days", ["", "0", "-7", "7.0", "9" * 5000, "\0"])
def test_a_period_that_is_not_on_offer_gives_the_usual_one(admin, days):
    page = visiting_as(admin).get(PAGE, {"days": days})
    assert 'aria-current="page">90 days' in page.text


def test_only_admins_and_staff_who_are_allowed_see_the_figures(admin):
    maud = moderator()
    for address in (PAGE, f"{PAGE}players.csv", f"{PAGE}players.xlsx"):
        assert Client().get(address).status_code == 302
        assert visiting_as(maud).get(address).status_code == 403
    assert visiting_as(admin).get(f"{PAGE}nothing.csv").status_code == 404
    maud.user_permissions.add(Permission.objects.get(codename="view_census"))
    assert visiting_as(maud).get(PAGE).status_code == 200
