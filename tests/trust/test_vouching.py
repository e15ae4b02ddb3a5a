"""What spares a player a check."""

from datetime import timedelta

import pytest

from games.accounts.actions.players import create_guest, merge_guest
from games.engine.events import Kind
from games.engine.live import Command
from games.infra.clock import now_ms
from games.moderation.actions.decisions import remove_all_runs, undo, vouch
from games.runs.actions.starting import start_practice, start_same_set
from games.runs.actions.storing import store
from games.trust.actions.checks import start_check
from studies.players import solver, stopping
from tests.support.jobs import run_jobs
from tests.support.play import account, play
from tests.support.staff import listed, moderator
from tests.support.trust import (
    GIVES_UP,
    PERFECT_DIE,
    STEADY,
    TOO_QUICK,
    TWENTY_STRAIGHT,
    daily_as,
    play_as,
)


@pytest.fixture
def ada(db, clock):
    return account("Ada")


@pytest.fixture
def is_asked(ada, clock):
    """Plays her daily some days later."""

    def is_asked(player=TWENTY_STRAIGHT, days=1, game="tower"):
        run_jobs()
        clock.shift(timedelta(days=days))
        return daily_as(player, ada, clock, game).verdict == "held"

    return is_asked


@pytest.fixture
def confirmed(ada, clock):
    play_as(STEADY, start_check(ada, daily_as(TWENTY_STRAIGHT, ada, clock))[0], clock)


def test_a_pass_vouches_for_that_level_of_that_game_for_ninety_days(confirmed, is_asked):
    assert not is_asked()
    assert is_asked(stopping(STEADY, after=32))
    assert is_asked(PERFECT_DIE, days=0, game="die")
    assert not is_asked(days=87)
    assert is_asked(days=2)


def test_nothing_vouches_for_impossible_play(ada, confirmed, is_asked):
    vouch(moderator(), ada, "Uses a switch.")
    assert is_asked(TOO_QUICK)


def test_removed_runs_vouch_for_nothing(ada, clock, confirmed, is_asked):
    play_as(TWENTY_STRAIGHT, start_practice(ada, "tower"), clock)
    run_jobs()
    removal = remove_all_runs(maud := moderator(), ada, "A solver.")
    assert is_asked()
    undo(maud, removal, "A mistake.")
    assert not is_asked()


@pytest.mark.parametrize(("game", "player"), [("tower", TWENTY_STRAIGHT), ("die", PERFECT_DIE)])
def test_like_play_on_fresh_sets_vouches(ada, clock, is_asked, game, player):
    play_as(player, start_practice(ada, game), clock)
    assert not is_asked(player, game=game)
    assert is_asked(player, days=90, game=game)


@pytest.mark.parametrize(
    "player",
    [TOO_QUICK, stopping(STEADY, after=9), stopping(solver(12_000, 1500), after=14)],
    ids=["impossible", "modest", "slow"],
)
def test_unlike_play_does_not(ada, clock, is_asked, player):
    for _ in range(2):
        play_as(player, start_practice(ada, "tower"), clock)
    assert is_asked()


def test_many_easy_puzzles_do_not_vouch_for_hard_ones(ada, is_asked):
    for _ in range(4):
        play(start_practice(ada, "tower"), solve=8, move_ms=400)
    assert is_asked()


def test_misses_count_and_so_do_puzzles_that_are_left_open(ada, clock, is_asked):
    good = start_practice(ada, "die")
    for _ in range(8):
        run = start_practice(ada, "die")
        live = run.live()
        live.submit(Command(Kind.NEXT, 1), now_ms())
        store(live.take_write())
    play_as(PERFECT_DIE, good, clock)
    assert is_asked(PERFECT_DIE, days=0, game="die")


def test_only_the_last_thirty_puzzles_count(ada, clock, is_asked):
    play_as(TWENTY_STRAIGHT, start_practice(ada, "tower"), clock)
    for _ in range(10):
        play_as(GIVES_UP, start_practice(ada, "tower"), clock)
    assert is_asked()


def test_a_set_that_was_seen_before_is_not_fresh(ada, clock, is_asked):
    seen = play_as(GIVES_UP, start_practice(account("Bob"), "tower"), clock)
    play_as(TWENTY_STRAIGHT, start_same_set(ada, seen), clock)
    assert is_asked()


def test_signing_in_spares_a_guest_who_has_shown_it_as_the_account(ada, clock, confirmed):
    clock.shift(timedelta(days=1))
    guest = create_guest()
    assert daily_as(TWENTY_STRAIGHT, guest, clock).verdict == "held"
    merge_guest(guest, ada)
    assert listed() == ["Ada"]


def test_a_moderator_vouches_for_one_who_cannot_take_a_check(ada, is_asked):
    assert is_asked()
    decision = vouch(maud := moderator(), ada, "Uses a switch.")
    assert listed() == ["Ada"]
    assert not is_asked(days=200)
    undo(maud, decision, "The wrong player.")
    assert is_asked()
