"""Which play moves a rating."""

from datetime import timedelta

import pytest

from games.accounts.actions.players import create_guest, merge_guest
from games.accounts.models import Player
from games.races.actions.ghosts import race_any_ghost
from games.ratings.actions import rate_fresh_run
from games.ratings.queries import rating_of
from games.runs.actions.settling import settle_overdue
from games.runs.actions.starting import start_archive, start_practice, start_same_set
from games.runs.actions.storing import announce_ending
from games.training.actions.hints import Level, give_hint
from games.training.actions.starting import start_training
from games.trust.actions.checks import start_check
from games.trust.actions.looking_back import weigh_fresh_play
from tests.support import rooms
from tests.support.jobs import run_jobs
from tests.support.play import account, play, play_daily, reveal, solution
from tests.support.training import stock_up
from tests.support.trust import STEADY, TOO_QUICK, TWENTY_STRAIGHT, daily_as, play_as


@pytest.fixture
def ada(db, clock):
    return account("Ada")


def outcomes(player):
    run_jobs()
    return [[in_par for _, in_par in row.puzzles] for row in player.rated_runs.order_by("at")]


def test_practice_counts_each_puzzle_in_par_or_not(ada):
    play(start_practice(ada, "tower"), solve=2, skip=1)
    play(start_practice(ada, "die"), solve=2, detours=1)
    assert outcomes(ada) == [[True, True, False], [False, True]]


def test_a_puzzle_left_unfinished_is_a_miss_whether_resigned_or_walked_away_from(ada, clock):
    play(reveal(start_practice(ada, "die")))
    reveal(start_practice(ada, "die"))
    start_practice(ada, "die")
    clock.shift(timedelta(hours=25))
    settle_overdue(ada.runs.all())
    assert outcomes(ada) == [[False], [False]]


def test_dailies_and_sets_met_before_never_count(ada, clock):
    daily = play_daily(ada, solve=3)
    play(race_any_ghost(ada, "tower"), solve=3)
    play(start_same_set(ada, play(start_practice(account("Bob"), "tower"), solve=1)), solve=3)
    clock.shift(timedelta(days=1))
    play(start_archive(ada, "tower", daily.day.date), solve=3)
    assert (outcomes(ada), rating_of(ada.pk, "tower")) == ([], None)


def test_a_race_counts_unless_its_set_is_a_curators(api, clock):
    for names, saved in ((["Ada", "Bob"], False), (["Cy", "Dee"], True)):
        code, players = rooms.open_room(api, names)
        options = {"set": rooms.draft_opened_by(names[0]).pk} if saved else {}
        play(rooms.start_race(code, players, clock, **options)[1], solve=2)
    assert [outcomes(Player.objects.get(name=name)) for name in ("Bob", "Dee")] == [
        [[True] * 2],
        [],
    ]


def test_a_check_counts(ada, clock, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    play_as(STEADY, start_check(ada, daily_as(TWENTY_STRAIGHT, ada, clock))[0], clock)
    assert outcomes(ada) == [[True] * 7]


@pytest.mark.parametrize("holding", [True, False])
def test_play_that_would_be_held_moves_no_rating(ada, clock, settings, holding):
    settings.FEWEST_HOLD_SUSPECT_RUNS = holding
    stock_up("tower")
    for start in (start_training, start_practice):
        play_as(TOO_QUICK, start(ada, "tower"), clock)
    assert len(outcomes(ada)) == (0 if holding else 2)


def test_a_repeated_job_or_signal_changes_nothing(ada):
    stock_up("tower")
    runs = [
        play(start(ada, "tower"), solve=4, skip=1) for start in (start_practice, start_training)
    ]
    run_jobs()
    before = list(ada.rated_runs.order_by("at").values())
    rate_fresh_run.function(runs[0].pk)
    announce_ending.function(runs[1].pk)
    assert list(ada.rated_runs.order_by("at").values()) == before


def test_a_late_job_takes_its_runs_place_in_the_history(ada, clock):
    stock_up("tower")
    play(start_practice(ada, "tower"), solve=6)
    clock.shift(60)
    play(start_training(ada, "tower"), skip=2)
    run_jobs()
    first, second = ada.rated_runs.order_by("at")
    assert (first.before, second.before) == (None, first.value)


def test_a_guest_keeps_their_rating_at_sign_up_and_at_sign_in(api):
    account("Bob")
    for become in (lambda guest: guest.sign_up("Ada"), lambda guest: guest.sign_in("Bob")):
        guest = api.guest()
        play(guest.start(mode="practice"), solve=5)
        run_jobs()
        rating = guest.get("/me").json()["games"]["tower"]["rating"]
        assert rating["value"] > 1500
        assert become(guest).get("/me").json()["games"]["tower"]["rating"] == rating


def test_a_merge_counts_both_histories_and_a_job_that_was_still_waiting(ada, clock):
    guest = create_guest()
    for player in (ada, guest, ada, guest):
        run_jobs()
        play(start_practice(player, "tower"), solve=5, skip=1)
        clock.shift(60)
    alone = rating_of(ada.pk, "tower")
    merge_guest(guest, ada)
    assert len(outcomes(ada)) == 4
    rows = list(ada.rated_runs.order_by("at"))
    assert [row.before for row in rows] == [None, *(row.value for row in rows[:-1])]
    assert rating_of(ada.pk, "tower").deviation < alone.deviation


def test_training_vouches_for_a_level_without_its_hinted_puzzles(ada):
    stock_up("tower")
    run = play(start_training(ada, "tower"), solve=5, move_ms=2000, resign=False)
    for puzzle in run.puzzle_set.puzzles[5:]:
        give_hint(ada, reveal(run), Level.MOVE)
        reveal(run, *solution("tower", puzzle))
    weigh_fresh_play.function(ada.pk, "tower")
    pars = [puzzle["par"] for puzzle in run.puzzle_set.puzzles]
    assert ada.fresh_play.get().hardest_par == max(pars[:5]) < max(pars)
