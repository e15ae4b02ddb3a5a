from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from games.accounts.models import Player
from games.curation.actions.scheduling import schedule
from games.dailies.actions.days import today
from games.engine.rules import GAMES
from games.moderation.actions.decisions import remove_run
from games.runs.actions.settling import settle_backlog
from games.runs.models import Run
from studies.players import handing_over, solver, stopping
from tests.solvers.support import seed
from tests.support.api import refusal
from tests.support.jobs import run_jobs
from tests.support.play import play
from tests.support.staff import MIDNIGHT, TOMORROW, curator, draft_by, listed, moderator
from tests.support.trust import (
    GIVES_UP,
    PERFECT_DIE,
    STEADY,
    TOO_QUICK,
    TWENTY_STRAIGHT,
    play_as,
)


def ask(caller, run, **fields):
    return caller.post("/runs", {"game": run.game, "mode": "check", "for_run": run.id, **fields})


def told(caller, run):
    answer = caller.get(f"/runs/{run.id}").json()
    return answer["verdict"], answer["check"] and answer["check"]["tries_left"]


@pytest.fixture
def ada(api):
    return api.sign_up("Ada")


@pytest.fixture
def held(ada, clock):
    return play_as(TWENTY_STRAIGHT, ada.start(), clock)


@pytest.mark.parametrize(
    ("game", "player", "puzzles"), [("tower", TWENTY_STRAIGHT, 7), ("die", PERFECT_DIE, 2)]
)
def test_a_rare_run_ranks_once_the_same_play_has_passed_a_check(ada, clock, game, player, puzzles):
    held = play_as(player, ada.start(game), clock)
    answer = ada.get(f"/runs/{held.id}").json()
    assert answer["verdict_reason"].startswith("One of today’s best runs. Confirm it")
    assert datetime.fromisoformat(answer["check"]["until"]) == today(game).closes_at
    assert (told(ada, held), listed(game=game)) == (("held", 2), [])

    first, again = ask(ada, held), ask(ada, held)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    assert [first.json()[field] for field in ("mode", "day", "total")] == ["check", None, puzzles]
    check = play_as(player, first.json(), clock)

    assert (told(ada, held), listed(game=game)) == (("cleared", None), ["Ada"])
    assert refusal(ask(ada, held)) == (409, "no_check")
    assert ada.get("/me").json()["games"][game]["best"] == held.score
    assert check.puzzle_set.seed != held.puzzle_set.seed


def test_there_are_two_tries_on_different_sets(ada, held, clock):
    first = play_as(GIVES_UP, ask(ada, held).json(), clock)
    assert told(ada, held) == ("held", 1)
    second = play_as(stopping(STEADY, after=4), ask(ada, held).json(), clock)
    assert (told(ada, held), listed()) == (("held", None), [])
    assert refusal(ask(ada, held)) == (409, "no_check")
    assert first.puzzle_set_id != second.puzzle_set_id


def test_two_misses_are_forgiven(ada, held, clock):
    play_as(handing_over(GIVES_UP, 2, STEADY), ask(ada, held).json(), clock)
    assert listed() == ["Ada"]


@pytest.mark.parametrize(
    "player", [solver(200_000, 1000), solver(60, 60), handing_over(PERFECT_DIE, 1, GIVES_UP)]
)
def test_a_die_check_is_not_passed_slowly_impossibly_or_by_half(ada, clock, player):
    held = play_as(PERFECT_DIE, ada.start("die"), clock)
    play_as(player, ask(ada, held).json(), clock)
    assert told(ada, held) == ("held", 1)


def test_impossible_play_gets_no_check_and_passes_none(api, ada, held, clock):
    robot = api.sign_up("Robot")
    impossible = play_as(TOO_QUICK, robot.start(), clock)
    assert told(robot, impossible) == ("held", None)
    assert refusal(ask(robot, impossible)) == (409, "no_check")
    play_as(TOO_QUICK, ask(ada, held).json(), clock)
    assert told(ada, held) == ("held", 1)


def test_a_check_ends_after_fifteen_minutes(ada, held, clock):
    check = ask(ada, held).json()
    clock.shift(timedelta(minutes=15, seconds=5))
    assert told(ada, held) == ("held", 1)
    assert ask(ada, held).status_code == 201
    assert ada.get(f"/runs/{check['id']}").json()["phase"] == "abandoned"


def test_the_offer_lapses_with_the_day(ada, held, clock):
    clock.move_to(held.closes_at)
    assert told(ada, held) == ("held", None)
    assert refusal(ask(ada, held)) == (409, "no_check")


def test_a_run_that_ends_near_the_close_has_a_quarter_of_an_hour(ada, clock):
    clock.move_to(MIDNIGHT - timedelta(minutes=1))
    run = ada.start()
    clock.shift(timedelta(minutes=27))
    held = play_as(TWENTY_STRAIGHT, run, clock)
    clock.shift(timedelta(minutes=14))
    check = ask(ada, held).json()
    clock.shift(timedelta(minutes=5))
    assert ask(ada, held).json()["id"] == check["id"]
    play_as(STEADY, check, clock)
    assert listed("2026-12-25") == ["Ada"]


def test_a_check_that_is_left_after_enough_was_solved_passes_as_it_closes(ada, held, clock):
    play(ask(ada, held).json(), solve=5, move_ms=1000, resign=False)
    clock.shift(timedelta(minutes=16))
    settle_backlog(Run.objects.all())
    assert listed() == ["Ada"]


@pytest.mark.parametrize("has_account", [False, True])
@pytest.mark.parametrize("passes_first", [False, True])
def test_a_guests_check_carries_over(api, clock, has_account, passes_first):
    if has_account:
        api.sign_up("Ada")
    guest = api.guest()
    held = play_as(TWENTY_STRAIGHT, guest.start(), clock)
    check = ask(guest, held).json()
    if passes_first:
        play_as(STEADY, check, clock)
        assert guest.get("/leaderboards/tower/today/me").json()["rank"] == 1
    ada = guest.sign_in("Ada") if has_account else guest.sign_up("Ada")
    if not passes_first:
        play_as(STEADY, check, clock)
    assert listed() == ["Ada"]
    clock.shift(timedelta(days=1))
    assert play_as(TWENTY_STRAIGHT, ada.start(), clock).verdict == ""


def test_a_pass_does_not_overrule_a_moderator(ada, held, clock):
    check = ask(ada, held).json()
    remove_run(moderator(), held, "Scouted.")
    play_as(STEADY, check, clock)
    assert (told(ada, held), listed()) == (("removed", None), [])


def test_only_ones_own_held_run_has_a_check(api, ada, held, clock):
    bob = api.sign_up("Bob")
    modest = play_as(stopping(STEADY, after=6), bob.start(), clock)
    assert refusal(ask(bob, modest)) == (409, "no_check")
    assert refusal(ask(bob, held))[0] == refusal(ask(ada, held, for_run="nothing"))[0] == 404
    assert refusal(ask(ada, held, for_run=None))[0] == refusal(ask(ada, held, game="die"))[0] == 400
    clock.move_to(held.closes_at + timedelta(seconds=1))
    assert refusal(ask(bob, held)) == (409, "no_check")
    assert {"verdict", "check"} & set(bob.get(f"/runs/{held.id}").json()) == set()


def test_after_a_curated_day_the_check_has_its_pars_and_none_of_its_puzzles(ada, clock):
    tower = GAMES["tower"].solver
    hard = [tower.generate_one(seed(number), 11) for number in range(7)]
    schedule(draft_by(curator(), hard), TOMORROW)
    clock.shift(timedelta(days=1))
    held = play_as(STEADY, ada.start(), clock)
    check = play_as(STEADY, ask(ada, held).json(), clock)
    puzzles = check.puzzle_set.puzzles[check.offset :]
    assert [each["par"] for each in puzzles] == [11] * 4
    assert not any(each in hard for each in puzzles)
    assert listed() == ["Ada"]


def test_a_new_game_is_judged_with_no_code_of_its_own(ada, toy, clock):
    assert play_as(solver(2000, 500), ada.start(toy.name), clock).verdict == ""
    clock.shift(timedelta(days=1))
    assert play_as(solver(10, 10), ada.start(toy.name), clock).verdict == "held"


def test_many_requests_at_once_start_one_check_which_is_played_on_the_socket(site, clock):
    ada = site.api.sign_up("Ada")
    held = play_as(TWENTY_STRAIGHT, ada.start(), clock)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: ask(ada, held), range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    socket = site.connect(ada, answers[0].json())
    while socket.run["phase"] == "ready":
        socket.command("next")
        clock.shift(7)
        socket.moves(socket.best_line())
    assert ada.get("/leaderboards/tower/today/me").json()["rank"] == 1


def test_deleting_the_player_takes_the_checks_along(ada, held, clock):
    play_as(STEADY, ask(ada, held).json(), clock)
    assert ada.delete("/me").status_code == 204
    run_jobs()
    assert not Player.objects.exists()
