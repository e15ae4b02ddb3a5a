from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from games.dailies.actions.days import ensure_day, retime_coming_days, today
from games.dailies.models import Day
from games.leaderboards.models import Entry
from games.runs.actions.settling import settle_overdue
from games.runs.actions.starting import start_daily, start_practice
from games.runs.models import Run
from games.runs.queries.records import streak
from tests.support.play import account, play, play_daily


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def test_a_run_across_midnight_belongs_to_the_day_it_began(db, clock):
    ada = account("Ada")
    clock.move_to(utc(2026, 12, 25, 23, 59))
    run, _ = start_daily(ada, "tower")
    clock.move_to(utc(2026, 12, 26, 0, 1))

    play(run, solve=2)

    day_boards = Entry.objects.filter(board__regex=r"\d+-\d+-\d+").values_list("board", "score")
    assert list(day_boards) == [("tower/2026-12-25", 4)]
    assert today("tower").date == date(2026, 12, 26)
    assert streak(ada, today("tower")) == 1
    assert start_daily(ada, "tower")[1] is True


def test_at_close_open_runs_end_as_if_resigned(db, clock):
    ada, bob = account("Ada"), account("Bob")
    tower = play_daily(ada, "tower", solve=1, resign=False)
    die = play_daily(ada, "die", solve=1, resign=False)
    unplayed, _ = start_daily(bob, "tower")

    clock.move_to(utc(2026, 12, 26, 0, 29, 59))
    assert settle_overdue(Run.objects.all()) == 0
    clock.move_to(utc(2026, 12, 26, 0, 30, 5))
    assert [settle_overdue(Run.objects.all()) for _ in range(2)] == [3, 0]

    assert dict(Run.objects.values_list("pk", "phase")) == {
        tower.pk: "finished",
        die.pk: "abandoned",
        unplayed.pk: "abandoned",
    }
    assert set(Run.objects.values_list("ended_at", flat=True)) == {utc(2026, 12, 26, 0, 30)}
    assert list(Run.objects.ranked()) == [tower]


def test_practice_ends_after_a_day_of_idleness_and_its_set_becomes_public(db, clock):
    run = play(start_practice(account("Ada"), "tower"), solve=1, resign=False)

    clock.shift(timedelta(hours=23, minutes=59))
    assert settle_overdue(Run.objects.all()) == 0
    assert not run.puzzle_set.is_public
    clock.shift(timedelta(minutes=2))
    settle_overdue(Run.objects.all())

    run = Run.objects.get()
    assert (run.phase, run.score, run.puzzle_set.is_public) == ("finished", 2, True)
    assert not Entry.objects.exists()


def test_a_clock_change_doubles_and_skips_no_day(db, clock, settings, toy):
    settings.TIME_ZONE = "Australia/Sydney"
    clock.move_to(utc(2027, 4, 2, 14))
    seen = []
    for _ in range(70):
        seen.append(today(toy.name).date.day)
        clock.shift(timedelta(hours=1))

    assert seen == [3] * 23 + [4] * 25 + [5] * 22


def test_a_new_zone_moves_only_the_days_to_come(db, clock, settings, toy):
    opened = today(toy.name)
    for ahead in (1, 2):
        ensure_day(toy.name, opened.date + timedelta(days=ahead))

    settings.TIME_ZONE = "America/Los_Angeles"
    retime_coming_days(toy.name)

    days = list(Day.objects.order_by("date"))
    assert [day.ends_at for day in days] == [
        utc(2026, 12, 26),
        utc(2026, 12, 27, 8),
        utc(2026, 12, 28, 8),
    ]
    assert all(before.ends_at == after.opens_at for before, after in pairwise(days))
    assert all(day.puzzle_set.public_at == day.closes_at for day in days)


def test_a_zone_moved_west_does_not_open_a_date_twice(db, clock, settings, toy):
    today(toy.name)
    settings.TIME_ZONE = "America/Los_Angeles"
    clock.move_to(utc(2026, 12, 26, 1))

    assert today(toy.name).date == date(2026, 12, 26)
