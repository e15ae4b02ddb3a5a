from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from games.accounts.actions.players import create_guest, merge_guest
from games.dailies.actions.days import today
from games.dailies.models import Day
from games.runs.actions.starting import start_archive, start_daily, start_practice
from games.runs.queries.records import best_score, longest_streak, streak
from tests.support.play import account, play, play_daily

DAY = timedelta(days=1)


@pytest.fixture
def alice(db, clock):
    return account("Alice")


def test_a_void_day_breaks_no_streak(alice, clock):
    play_daily(alice, solve=1)
    clock.shift(DAY)
    Day.objects.filter(pk=today("tower").pk).update(is_void=True)
    clock.shift(DAY)
    play_daily(alice, solve=1)
    assert streak(alice, today("tower")) == longest_streak(alice, "tower") == 2


def test_a_lost_puzzle_counts_for_a_streak_and_an_unplayed_run_does_not(alice):
    play_daily(alice, "tower", skip=1)
    start_daily(alice, "die")
    assert [streak(alice, today(game)) for game in ("tower", "die")] == [1, 0]


def test_best_counts_fresh_sets_and_nothing_replayed(alice, clock):
    assert best_score(alice, "tower") is None
    daily = play_daily(alice, solve=1)
    play(start_practice(alice, "tower"), solve=2)
    clock.shift(DAY)
    play(start_archive(alice, "tower", daily.day.date), solve=4)
    assert best_score(alice, "tower") == 4


def test_a_daily_that_is_under_way_already_counts(alice, clock):
    play_daily(alice, solve=1)
    clock.shift(DAY)
    play_daily(alice, solve=1, resign=False)
    assert streak(alice, today("tower")) == 2


def test_a_guests_days_join_the_accounts_and_stay(alice, clock):
    guest = create_guest()
    for player in (alice, guest, alice):
        play_daily(player, solve=1)
        clock.shift(DAY)
    assert streak(alice, today("tower")) == 1
    merge_guest(guest, alice)
    assert streak(alice, today("tower")) == 3
    play_daily(alice, solve=1)
    assert streak(alice, today("tower")) == 4
    assert alice.attendances.get().marks == "1111"


def test_the_migration_gives_earlier_players_the_attendance_that_playing_would(alice, clock):
    for days in (1, 3, 1, 1):
        play_daily(alice, solve=1)
        clock.shift(days * DAY)
    play_daily(alice, "die", solve=1)
    attendances = alice.attendances.order_by("game").values_list("game", "first", "marks")
    kept = list(attendances.all())
    alice.attendances.all().delete()
    import_module("games.migrations.0025_attendances").fill_attendances(apps, None)
    assert list(attendances.all()) == kept
    assert [marks for *_, marks in kept] == ["1", "110011"]


def test_a_missing_attendance_is_made_again_from_the_runs(alice, clock):
    play_daily(alice, solve=1)
    alice.attendances.all().delete()
    clock.shift(DAY)
    play_daily(alice, solve=1)
    assert alice.attendances.get().marks == "11"
