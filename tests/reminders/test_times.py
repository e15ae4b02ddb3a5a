from datetime import date, datetime, timedelta

import pytest

from games.reminders.times import last_turn, next_turn


def utc(text):
    return datetime.fromisoformat(f"{text}Z")


@pytest.mark.parametrize(
    ("zone", "hour", "now", "expected"),
    [
        ("UTC", 18, "2026-12-25 18:00", "2026-12-26 18:00"),
        ("Asia/Calcutta", 8, "2026-12-25 00:00", "2026-12-25 02:30"),
        ("Asia/Kathmandu", 0, "2026-12-25 12:00", "2026-12-25 18:15"),
        ("Pacific/Kiritimati", 9, "2026-12-25 12:00", "2026-12-25 19:00"),
        ("America/New_York", 2, "2027-03-14 00:00", "2027-03-14 07:00"),  # Skipped: 03:00.
        ("America/New_York", 1, "2027-11-07 00:00", "2027-11-07 05:00"),  # The first of two.
        ("America/New_York", 1, "2027-11-07 05:30", "2027-11-08 06:00"),  # Not the second.
    ],
)
def test_the_next_turn(zone, hour, now, expected):
    assert next_turn(hour, zone, utc(now), None).at == utc(expected)


@pytest.mark.parametrize("hour", [0, 1, 2, 23])
@pytest.mark.parametrize(
    "zone", ["Europe/London", "Australia/Lord_Howe", "America/Santiago", "America/Nuuk"]
)
def test_each_date_of_a_year_has_one_turn(zone, hour):
    turn = next_turn(hour, zone, utc("2027-01-01 12:00"), None)
    for _ in range(365):
        following = next_turn(hour, zone, turn.at, turn.on)
        assert following.on - turn.on == timedelta(days=1)
        assert timedelta(hours=23) <= following.at - turn.at <= timedelta(hours=25)
        assert last_turn(hour, zone, following.at - timedelta(seconds=1)) == turn
        turn = following


def test_flying_west_brings_no_second_turn_on_one_date():
    turn = next_turn(18, "America/New_York", utc("2026-12-25 17:30"), date(2026, 12, 25))
    assert turn.at == utc("2026-12-26 23:00")
