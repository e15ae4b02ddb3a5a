from datetime import date, timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import OperationalError

from games import tasks
from games.actions import moderation
from games.actions.players import create_guest
from games.actions.runs import start_daily, start_practice
from games.models import Day, Player, Purpose, PuzzleSet, Run
from games.queries.leaderboards import open_leaderboard
from games.rules import GAMES
from games.schedule import task_ages
from tests.support.play import account, play_daily

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_building_days_twice_gives_the_same_week():
    tasks.build_days()
    built = list(Day.objects.order_by("pk").values())
    tasks.build_days()
    assert list(Day.objects.order_by("pk").values()) == built
    week = [date(2026, 12, 25) + timedelta(days=ahead) for ahead in range(8)]
    assert [day["date"] for day in built] == week * len(GAMES)


def test_closing_a_day_late_and_twice_ends_its_runs_once_and_at_the_close(clock):
    run = play_daily(account("Alice"), solve=2, resign=False)
    clock.shift(timedelta(days=3))
    tasks.settle_runs()
    tasks.settle_runs()
    ended = Run.objects.ranked().get()
    assert (ended.score, ended.seq, ended.ended_at) == (4, run.seq + 1, run.closes_at)


def test_spare_sets_are_stocked_used_and_replaced(monkeypatch):
    monkeypatch.setattr(tasks, "SPARE_SETS", 2)
    spares = PuzzleSet.objects.filter(game="tower", purpose=Purpose.SPARE)
    tasks.stock_spare_sets()
    tasks.stock_spare_sets()
    stocked = list(spares)
    assert len(stocked) == 2
    assert start_practice(create_guest(), "tower").puzzle_set in stocked
    tasks.stock_spare_sets()
    assert spares.count() == 2


def test_only_idle_guests_who_never_played_are_removed(clock):
    idle, looked, played, returned = (create_guest() for _ in range(4))
    alice = account("Alice")
    start_daily(looked, "tower")
    play_daily(played, skip=1)
    clock.shift(timedelta(days=31))
    start_daily(returned, "tower")
    newcomer = create_guest()
    tasks.tidy_up()
    assert set(Player.objects.all()) == {played, returned, alice, newcomer}
    assert not Player.objects.filter(pk__in=[idle.pk, looked.pk]).exists()


def test_a_practice_set_goes_once_no_run_uses_it(clock):
    leaver = create_guest()
    start_practice(leaver, "tower")
    kept = start_practice(create_guest(), "tower").puzzle_set
    leaver.runs.all().delete()
    tasks.tidy_up()
    assert PuzzleSet.objects.count() == 2  # So new that its run might be about to be made.
    clock.shift(timedelta(hours=2))
    tasks.tidy_up()
    assert list(PuzzleSet.objects.all()) == [kept]


def test_expired_sessions_are_removed(clock):
    SessionStore().create()
    clock.shift(timedelta(days=366))
    (fresh := SessionStore()).create()
    tasks.tidy_up()
    assert [session.pk for session in Session.objects.all()] == [fresh.session_key]


def test_a_tasks_age_counts_from_its_last_success(clock, monkeypatch):
    def away(_):
        raise OperationalError

    name = tasks.settle_runs.name
    assert task_ages()[name] == float("inf")
    tasks.settle_runs()
    clock.shift(1000)
    monkeypatch.setattr(tasks, "settle_overdue", away)
    tasks.settle_runs()
    assert 1000 <= task_ages()[name] < 2000


def test_a_voiding_that_a_crash_cut_short_is_finished(monkeypatch):
    def counts():
        return [open_leaderboard("tower", board).count() for board in ("today", "all-time")]

    day = play_daily(account("Alice"), solve=1).day
    moderator = Player.objects.create_superuser("Moderator")
    with monkeypatch.context() as crash:
        crash.setattr(moderation, "refresh_day", lambda day: None)
        moderation.void_day(moderator, day, "A broken puzzle.")
    assert counts() == [1, 1]
    tasks.repair_leaderboards()
    assert counts() == [0, 0]
