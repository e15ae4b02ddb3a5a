from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import Player
from games.leaderboards.actions.standings import refresh_standings
from games.runs.actions.starting import start_practice
from games.runs.models import Run, Verdict
from tests.support.pages import figure, guest_visit, visiting_as, words
from tests.support.play import account, play, play_daily


@pytest.fixture
def alice(db, clock):
    return account("Alice")


@pytest.fixture
def play_days(clock):
    def play_days(player, solves):
        """A daily a day, or a day off for None. It ends on the morning after the last."""
        for solve in solves:
            if solve is not None:
                play_daily(player, solve=solve)
            clock.shift(timedelta(days=1))

    return play_days


def test_it_shows_bests_streaks_a_calendar_and_form(alice, client, play_days):
    play_daily(account("Bob"), solve=2)
    play_days(alice, [1, 3, 1, None, 2, 2])
    page = client.get("/players/Alice")
    parts = ("rank", "all-time", "best", "streak", "longest-streak")
    assert [figure(page, part) for part in parts] == ["—", "1", "7", "2", "3"]
    played = [cell.date for cell in page.context["calendar"].cells if cell.played]
    assert played == [date(2026, 12, day) for day in (25, 26, 27, 29, 30)]
    assert "Score by day: 2, 7, 2, 4, 4." in page.text
    assert "Percentile by day: 0, 100, 100, 100, 100." in page.text


def test_a_streak_survives_the_morning_but_not_a_missed_day(alice, client, play_days):
    play_days(alice, [1] * 5)
    assert figure(client.get("/players/Alice"), "streak") == "5"
    play_days(alice, [None])
    assert figure(client.get("/players/Alice"), "streak") == "0"


def test_only_a_closed_days_run_links_to_its_review(alice, client, clock):
    run = play_daily(alice, solve=1)
    assert f"/runs/{run.id}/review" not in client.get("/players/Alice").text
    clock.shift(timedelta(days=1))
    assert f"/runs/{run.id}/review" in client.get("/players/Alice").text


def test_unranked_runs_are_shown_to_their_player_alone(alice, client):
    Player.objects.update(email="alice@example.com")
    held, practice = play_daily(alice, solve=3), play(start_practice(alice, "tower"), solve=2)
    Run.objects.filter(pk=held.pk).update(verdict=Verdict.HELD)
    refresh_standings(alice)
    public, own = client.get("/players/Alice"), visiting_as(alice).get("/players/Alice")
    assert [figure(public, part) for part in ("rank", "best")] == ["—", "—"]
    assert not any(secret in public.text for secret in (held.id, practice.id, "alice@"))
    assert all(run.id in own.text for run in (held, practice))


def test_it_opens_on_the_game_last_played(alice, client):
    play_daily(alice, "die", solve=5)
    assert figure(client.get("/players/Alice"), "best") == "0"
    assert "No Tower dailies yet" in words(client.get("/players/Alice?game=tower"))
    assert client.get("/players/Alice?game=chess").status_code == 404


@pytest.mark.parametrize("name", ["さくら", "O'Brien", "Mary Ann", "j.doe"])
def test_any_name_has_a_page(db, client, name):
    account(name)
    assert client.get(f"/players/{name.upper()}").context["player"].name == name


def test_guests_and_banned_players_have_none(alice, client):
    Player.objects.update(is_banned=True)
    for name in ("Alice", guest_visit()[0].name, "nobody", "%00"):
        assert client.get(f"/players/{name}").status_code == 404


def test_queries_do_not_grow_with_the_days_played(alice, client, play_days):
    def queries():
        play_daily(alice, solve=1)
        client.get("/players/Alice")  # With Redis, the first read builds the rank index.
        with CaptureQueriesContext(connection) as captured:
            client.get("/players/Alice")
        return len(captured)

    play_days(alice, [1, 1, 1])  # So that there is a settled week, with medals, from the start.
    few = queries()
    play_days(alice, [None, 1, 1, 1, 1])
    assert queries() == few
