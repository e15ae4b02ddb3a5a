from datetime import date, timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import OperationalError

from config.celery import _take_turn, app
from games.accounts.actions.players import create_guest
from games.accounts.models import Player
from games.dailies import tasks
from games.dailies.models import Day, Purpose, PuzzleSet
from games.engine.rules import GAMES
from games.infra.schedule import periods, task_ages
from games.infra.tasks import tidy_up
from games.leaderboards.actions.settling import settled_leaderboard
from games.moderation.actions import decisions
from games.moderation.tasks import repair_leaderboards
from games.runs.actions.starting import start_daily, start_practice
from games.runs.models import Run
from games.runs.tasks import settle_runs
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
    settle_runs()
    settle_runs()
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
    tidy_up()
    assert set(Player.objects.all()) == {played, returned, alice, newcomer}
    assert not Player.objects.filter(pk__in=[idle.pk, looked.pk]).exists()


def test_a_practice_set_goes_once_no_run_uses_it(clock):
    leaver = create_guest()
    start_practice(leaver, "tower")
    kept = start_practice(create_guest(), "tower").puzzle_set
    leaver.runs.all().delete()
    tidy_up()
    assert PuzzleSet.objects.count() == 2  # So new that its run might be about to be made.
    clock.shift(timedelta(hours=2))
    tidy_up()
    assert list(PuzzleSet.objects.all()) == [kept]


def test_expired_sessions_are_removed(clock):
    SessionStore().create()
    clock.shift(timedelta(days=366))
    (fresh := SessionStore()).create()
    tidy_up()
    assert [session.pk for session in Session.objects.all()] == [fresh.session_key]


def test_a_tasks_age_counts_from_its_last_success(clock, monkeypatch):
    def away(_):
        raise OperationalError

    name = settle_runs.name
    assert task_ages()[name] == float("inf")
    settle_runs()
    clock.shift(1000)
    monkeypatch.setattr("games.runs.tasks.settle_backlog", away)
    settle_runs()
    assert 1000 <= task_ages()[name] < 2000


def test_a_voiding_that_a_crash_cut_short_is_finished(monkeypatch):
    def counts():
        return [settled_leaderboard("tower", board).count() for board in ("today", "all-time")]

    day = play_daily(account("Alice"), solve=1).day
    moderator = Player.objects.create_superuser("Moderator")
    with monkeypatch.context() as crash:
        crash.setattr(decisions, "refresh_day", lambda day: None)
        decisions.void_day(moderator, day, "A broken puzzle.")
    assert counts() == [1, 1]
    repair_leaderboards()
    assert counts() == [0, 0]


def test_tasks_keep_the_names_that_queued_messages_hold():
    released = ("build_days", "repair_leaderboards", "settle_runs", "stock_spare_sets", "tidy_up")
    assert {f"games.tasks.{name}" for name in released} <= set(periods()) <= set(app.tasks)


def test_a_step_back_of_the_clock_makes_no_age_negative_and_hides_no_stopped_task(clock):
    tidy_up()
    clock.shift(-60)
    assert 0 <= task_ages()[tidy_up.name] < 30
    clock.shift(40)
    assert task_ages()[tidy_up.name] >= 40


def test_workers_take_turns_at_a_task_whatever_the_clock_says(clock, monkeypatch):
    sent, one, other = [], {}, {}
    monkeypatch.setattr(app.tasks[tidy_up.name], "apply_async", lambda **_: sent.append(1))

    def sends(worker):
        before = len(sent)
        _take_turn(tidy_up.name, 60, worker)
        return len(sent) > before

    assert [sends(one), sends(other), sends(one)] == [True, True, False]
    clock.shift(-3600)
    assert [sends(other), sends(one), sends(one)] == [True, False, True]
