import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse

from games.accounts.actions.deleting import delete_player
from games.divisions.actions import turning
from games.divisions.actions.turning import settled_table, turn_large_weeks, turn_weeks
from games.divisions.models import DivisionSeat
from games.moderation.actions.decisions import ban, remove_run, unban
from games.runs.actions.starting import start_daily
from games.trust.actions.checks import start_check
from tests.support.divisions import (
    AFTER_THE_TURN,
    CLOSE,
    MONDAY,
    SUNDAY,
    field,
    give_tier,
    mates,
    play_in_order,
    tiers,
)
from tests.support.jobs import run_jobs
from tests.support.leaderboards import crowd, result
from tests.support.pages import visiting_as
from tests.support.play import account, play
from tests.support.staff import moderator
from tests.support.trust import STEADY, TWENTY_STRAIGHT, play_as

WEEK = timedelta(weeks=1)


def test_the_turn_waits_for_the_close_and_happens_once(db, clock):
    players = field(10, on=SUNDAY)
    clock.move_to(CLOSE - timedelta(seconds=5))
    assert tiers(players) == [1] * 10
    clock.move_to(CLOSE + timedelta(seconds=5))
    assert tiers(players) == tiers(players) == [2, 2] + [1] * 8
    clock.shift(3 * WEEK)
    assert tiers(players) == [2, 2] + [1] * 8


def test_ties_at_a_line_take_the_better_side(db, clock):
    scores = [90, 80, 80, 70, 60, 50, 40, 20, 20, 10]
    players = crowd([(score, 1000) for score in scores])
    give_tier(3)
    clock.move_to(AFTER_THE_TURN)
    assert tiers(players) == [4, 4, 4, 3, 3, 3, 3, 3, 3, 2]


def test_a_ban_before_the_turn_counts_and_a_later_ban_or_verdict_reopens_nothing(db, clock):
    players, maud = field(11), moderator()
    ban(maud, players[0], "Cheating")
    clock.move_to(AFTER_THE_TURN)
    settled = tiers(players)
    assert settled == [1, 2, 2] + [1] * 8
    unban(maud, players[0], "A mistake")
    ban(maud, players[1], "Cheating")
    remove_run(maud, players[2].runs.get(), "Cheating")
    result("Cleared late", 500)
    assert (tiers(players), DivisionSeat.objects.count()) == (settled, 11)


@pytest.mark.parametrize("leaving", ["banned", "deleted"])
def test_leaving_later_changes_nothing_even_if_nobody_had_read_the_week(db, clock, leaving):
    *players, last = field(10)
    clock.move_to(AFTER_THE_TURN)
    if leaving == "banned":
        page = reverse("admin:decide", args=["ban", last.pk])
        assert visiting_as(moderator()).post(page, {"reason": "Rude"}).status_code == 302
    else:
        delete_player(last)
    assert tiers(players[:3]) == [2, 2, 1]


def test_a_run_left_open_on_sunday_counts(db, clock):
    players = crowd([(1, 1000)] * 9)
    clock.move_to(CLOSE - timedelta(hours=1))
    ada = account("Ada")
    play(start_daily(ada, "tower")[0], solve=1, resign=False)
    clock.move_to(AFTER_THE_TURN)
    assert tiers([ada, *players])[0] == 2


@pytest.mark.parametrize("passes", [True, False])
def test_the_turn_waits_for_a_check_until_it_is_passed_or_lapses(db, clock, settings, passes):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    players, ada = field(10), account("Ada")
    clock.move_to(CLOSE - timedelta(minutes=31))
    run, _ = start_daily(ada, "tower")
    clock.move_to(CLOSE - timedelta(minutes=6))
    held = play_as(TWENTY_STRAIGHT, run, clock)
    clock.move_to(CLOSE + timedelta(minutes=1))
    assert (held.verdict, tiers(players[:2])) == ("held", [1, 1])
    check, _ = start_check(ada, held)
    clock.move_to(held.ended_at + timedelta(minutes=15, seconds=1))
    assert tiers(players[:2]) == [1, 1]
    if passes:
        play_as(STEADY, check, clock)
    else:
        clock.move_to(check.closes_at + timedelta(seconds=5))
    assert tiers([ada, *players[:2]]) == ([2, 2, 1] if passes else [1, 2, 2])


def test_a_small_tier_sits_with_the_one_below_and_moves_from_its_own(db, clock):
    players = field(10)
    clock.move_to(AFTER_THE_TURN)
    turn_weeks("tower")
    play_in_order([players[0], *players[2:], players[1]], MONDAY)
    table = settled_table(players[0], "tower")
    assert (table.tier, table.seated_tier, table.size) == (2, 1, 10)
    assert [member.zone for member in table.members] == ["up"] * 2 + [None] * 7 + ["down"]
    clock.shift(WEEK)
    assert tiers(players[:4]) == [3, 1, 2, 1]


def test_whoever_plays_before_the_turn_is_moved_to_their_new_tier(db, clock):
    players = field(20, on=SUNDAY)
    give_tier(2, players[10:])
    clock.move_to(CLOSE - timedelta(minutes=20))
    rising, staying = result(players[0], 5, on=MONDAY), result(players[5], 4, on=MONDAY)
    assert mates(rising) == ["p0", "p5"]
    clock.move_to(AFTER_THE_TURN)
    assert (mates(rising), mates(staying)) == (["p0"], ["p5"])
    assert (settled_table(rising, "tower").tier, mates(result("New", 1, on=MONDAY))) == (
        2,
        ["p5", "New"],
    )
    assert mates(result(players[12], 1, on=MONDAY)) == ["p0", "p12"]


def test_weeks_that_nobody_read_are_settled_in_order(db, clock):
    players = field(10)
    for week in range(2):
        clock.move_to(AFTER_THE_TURN + week * WEEK)
        play_in_order(players, MONDAY + week * WEEK)
    clock.shift(2 * WEEK)
    assert tiers(players[:3]) == [4, 4, 1]


def test_a_large_turn_goes_to_a_job_and_survives_being_cut_short(db, clock, monkeypatch):
    monkeypatch.setattr(turning, "DIVISIONS_A_BATCH", 1)
    players = field(40)
    clock.move_to(AFTER_THE_TURN)
    assert set(tiers(players)) == {1}
    with monkeypatch.context() as restart, pytest.raises(SystemExit):  # noqa: PT012
        restart.setattr("time.sleep", lambda seconds: seconds and sys.exit())
        turn_large_weeks.function()
    assert tiers(players).count(2) == 6
    run_jobs()
    assert tiers(players) == [2] * 6 + [1] * 24 + [2] * 2 + [1] * 8


def test_readers_who_take_the_turn_at_once_move_everybody_once(transactional_db, clock):
    players = field(40)
    clock.move_to(AFTER_THE_TURN)
    result(players[0], 1, on=MONDAY)

    def read(_):
        try:
            turn_weeks("tower")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(read, range(4)))
    assert tiers(players) == [2] * 6 + [1] * 24 + [2] * 2 + [1] * 8
    assert settled_table(players[0], "tower").tier == 2


def test_a_third_game_has_divisions_of_its_own(db, clock, toy):
    players = field(10, game=toy.name)
    clock.move_to(AFTER_THE_TURN)
    assert (tiers(players[:3], toy.name), tiers(players[:3])) == ([2, 2, 1], [1, 1, 1])
