from datetime import timedelta

import pytest

from games.accounts.actions.players import create_guest
from games.accounts.models import Player
from games.engine.events import Kind
from games.engine.live import Command
from games.engine.rules import rules_for
from games.infra.clock import now_ms
from games.runs.actions.starting import start_daily
from games.runs.actions.storing import store
from games.runs.models import Run
from solvers.search import replay
from tests.support.api import refusal
from tests.support.play import account, detour, play, play_daily, solution

A_DAY = timedelta(days=1)
EXPORT = "/games/tower/days/2026-12-25/runs"


def puzzles_of(caller, run):
    response = caller.get(f"/runs/{run.id}/review")
    assert response.status_code == 200, response.content
    return response.json()["puzzles"]


def play_first_puzzle(begun, choose_moves, times_ms, credit_ms=0):
    """Make the chosen moves at those times from the reveal, then resign."""
    live = Run.objects.get(pk=begun["id"]).live()
    revealed = now_ms()
    live.submit(Command(Kind.NEXT, 1), revealed, credit_ms)
    for move, at_ms in zip(choose_moves(live.state.attempt.description), times_ms, strict=False):
        live.submit(Command(Kind.MOVE, live.state.seq + 1, move), revealed + at_ms)
    live.submit(Command(Kind.RESIGN, live.state.seq + 1), live.state.at + 1000)
    assert store(live.take_write())
    return Run.objects.get(pk=begun["id"])


def test_a_review_tells_each_revealed_puzzle_and_no_other(api):
    guest = api.guest()
    run = play(guest.start(), solve=2, skip=1)
    puzzles = puzzles_of(guest, run)
    assert [puzzle["puzzle"] for puzzle in puzzles] == run.puzzle_set.puzzles[:3]
    assert [puzzle["outcome"] for puzzle in puzzles] == ["solved", "solved", "skipped"]
    there, then = solution("tower", puzzles[0]["puzzle"])
    assert puzzles[0]["moves"] == [{"move": there, "at_ms": 500}, {"move": then, "at_ms": 1000}]
    assert [puzzle["first_mistake"] for puzzle in puzzles] == [None] * 3
    assert puzzles[2]["moves"] == []


def test_thinking_is_told_apart_from_moving_and_the_credit_comes_off_it(api):
    guest = api.guest()
    run = play_first_puzzle(guest.start(), lambda p: solution("tower", p), [3000, 3700], 120)
    (puzzle,) = puzzles_of(guest, run)
    times = [puzzle[name] for name in ("credit_ms", "thinking_ms", "moving_ms", "time_ms")]
    assert times == [120, 2880, 700, 3580]
    assert puzzle["moves"][0]["at_ms"] == 3000


def test_the_mistake_shows_at_once_but_best_line_and_costs_wait_for_the_close(api, clock):
    guest = api.guest()
    run = play(guest.start("die"), solve=5, detours=2)
    secret = puzzles_of(guest, run)[0]
    assert secret["first_mistake"] in (0, 1)
    assert [secret[name] for name in ("best_line", "costs", "distances")] == [None] * 3

    clock.move_to(run.day.closes_at)
    public = puzzles_of(guest, run)[0]
    par, mistake = public["puzzle"]["par"], secret["first_mistake"]
    assert (public["first_mistake"], sum(public["costs"])) == (mistake, 4)
    assert public["distances"][4:] == list(range(par, -1, -1))
    puzzle = rules_for("die").solver.parse(public["puzzle"])
    assert len(public["best_line"]) == par
    assert puzzle.is_solved(replay(puzzle, public["best_line"]))


def test_the_best_line_follows_the_player_up_to_their_mistake(api):
    def stumble(description):
        line = solution("die", description)[:6]
        return [*line, {"N": "S", "S": "N", "E": "W", "W": "E"}[line[-1]], line[-1]]

    guest = api.guest()
    run = play_first_puzzle(guest.start("die", "practice"), stumble, range(500, 9000, 500))
    (puzzle,) = puzzles_of(api, run)
    moves, mistake = [move["move"] for move in puzzle["moves"]], puzzle["first_mistake"]
    assert puzzle["outcome"] == "resigned"
    assert mistake >= 6
    assert puzzle["best_line"][:mistake] == moves[:mistake]
    assert puzzle["best_line"][mistake] != moves[mistake]


def test_a_puzzle_lost_over_par_has_its_mistake(api):
    guest = api.guest()
    run = play_first_puzzle(guest.start(), lambda p: detour("tower", p), [400, 800])
    (puzzle,) = puzzles_of(guest, run)
    assert puzzle["outcome"] == "over_par"
    assert puzzle["first_mistake"] in (0, 1)


def test_practice_from_a_later_ball_keeps_the_sets_numbers(api):
    run = play(api.guest().start("tower", "practice", start_at=23), solve=2)
    assert [puzzle["number"] for puzzle in puzzles_of(api, run)] == [23, 24]


def test_a_third_game_is_reviewed_with_no_code_of_its_own(api, clock, toy):
    run = play_daily(account("Ada"), toy.name, solve=1)
    clock.shift(A_DAY)
    (puzzle,) = puzzles_of(api, run)
    assert puzzle["best_line"] == solution(toy.name, puzzle["puzzle"])


def test_a_review_has_the_same_viewers_as_its_run(api, clock):
    ada = api.guest()
    run = play(ada.start(), solve=1, resign=False)
    route = f"/runs/{run.id}/review"
    assert refusal(ada.get(route)) == (409, "run_not_ended")
    assert refusal(api.get(route)) == (404, "not_found")
    play(run)
    assert refusal(api.guest().get(route)) == (404, "not_found")
    clock.shift(A_DAY)
    assert puzzles_of(api, run) == puzzles_of(ada, run)


def test_a_run_that_revealed_nothing_has_an_empty_review(api):
    guest = api.guest()
    assert puzzles_of(guest, play(guest.start())) == []


def test_the_export_waits_for_the_close(api):
    play_daily(account("Ada"), solve=1)
    assert refusal(api.get(EXPORT)) == (409, "day_not_closed")


def test_the_export_pages_through_the_ranked_runs_alone(api, clock):
    ranked = [play_daily(account(name), solve=1) for name in ("Ada", "Bo", "Cy", "Di")]
    ranked.append(play_daily(account("Left open"), solve=1, resign=False))
    play_daily(create_guest(), solve=1)
    play_daily(account("Banned"), solve=1)
    Player.objects.filter(name="Banned").update(is_banned=True)
    start_daily(account("Idle"), "tower")
    clock.shift(A_DAY)

    pages = [api.get(f"{EXPORT}?limit=2").json()]
    while pages[-1]["next"]:
        pages.append(api.get(pages[-1]["next"].removeprefix("http://testserver")).json())
    assert [len(page["results"]) for page in pages] == [2, 2, 1]
    exported = {run["id"]: run for page in pages for run in page["results"]}
    assert list(exported) == sorted(run.id for run in ranked)
    expected = {"name": "Ada", "score": 2, "time_ms": 1000, "log_version": 1, "log": ranked[0].log}
    assert exported[ranked[0].id].items() >= expected.items()


@pytest.mark.parametrize(
    ("route", "status"),
    [
        (f"{EXPORT}?limit=0", 400),
        (f"{EXPORT}?limit=many", 400),
        (f"{EXPORT}?after=%00", 400),
        ("/games/tower/days/today/runs", 400),
        ("/games/tower/days/2030-01-01/runs", 404),
        ("/games/chess/days/2026-12-25/runs", 404),
    ],
)
def test_a_bad_export_request_is_refused(api, route, status):
    assert refusal(api.get(route))[0] == status
