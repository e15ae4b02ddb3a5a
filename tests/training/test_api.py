from datetime import timedelta

import pytest

from games.runs.models import Run
from tests.support.api import refusal
from tests.support.play import detour, play, reveal, solution
from tests.support.training import named_miss, stock_up


@pytest.fixture
def guest(api):
    stock_up("tower")
    return api.guest()


@pytest.fixture
def run(guest):
    """With its sixth puzzle in play, which is long enough to go wrong in."""
    return reveal(play(guest.start(mode="training"), solve=5, resign=False))


def hint(caller, run, **body):
    return caller.post(f"/runs/{run.id}/hints", body)


def rating(caller, game="tower"):
    return caller.get("/me").json()["games"][game]["rating"]


def test_a_run_has_no_clock_and_no_lives_and_tower_still_ends_when_par_is_spent(site, clock):
    stock_up("tower")
    guest, socket = site.join(mode="training")
    assert (socket.run["mode"], socket.run["total"], socket.run["day"]) == ("training", 8, None)
    for _ in range(4):
        socket.command("next")
        assert socket.command("skip")["last"]["outcome"] == "skipped"
    playing = socket.command("next")
    assert (playing["lives"], playing["remaining_ms"]) == (None, None)
    clock.shift(timedelta(hours=1))
    ended = socket.moves(named_miss("tower", playing["puzzle"]))
    assert (ended["phase"], ended["last"]["outcome"]) == ("ready", "over_par")
    assert rating(guest) is None
    for _ in range(3):
        socket.solve_next()
    assert socket.run["phase"] == "finished"
    assert set(rating(guest)) == {"value", "deviation"}
    assert rating(guest, "die") is None


def test_die_can_be_skipped_in_training_and_nowhere_else(site):
    stock_up("die")
    (_, training), (_, practice) = site.join("die", "training"), site.join("die", "practice")
    for socket in (training, practice):
        socket.command("next")
    assert training.command("skip")["phase"] == "ready"
    practice.send("skip", seq=2)
    assert practice.error() == (2, "wrong_phase")


def test_each_call_starts_a_new_run(guest):
    answers = [guest.post("/runs", {"game": "tower", "mode": "training"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 201]
    assert answers[0].json()["id"] != answers[1].json()["id"]


def test_an_unknown_theme_is_refused_with_those_that_there_are(guest):
    answer = guest.post("/runs", {"game": "tower", "mode": "training", "theme": "greedy"})
    assert refusal(answer) == (400, "bad_input")
    assert "short-peg" in answer.json()["message"]


def test_a_hint_gives_the_idea_then_the_move_and_leaves_the_puzzle_unrated(guest, run):
    line = solution("tower", run.puzzle_set.puzzles[5])
    first, second = hint(guest, run).json(), hint(guest, run, level=2).json()
    assert "next to settle" in first["text"]
    assert (second["marks"][1], second["seq"]) == (f"peg:{line[0][1]}", run.seq)
    assert first["par_in_reach"]
    assert len(play(reveal(run, *line)).rated.puzzles) == 5


def test_a_hint_after_par_is_lost_does_not_wipe_out_the_miss(guest, run):
    reveal(run, *detour("tower", run.puzzle_set.puzzles[5]))
    assert not hint(guest, run).json()["par_in_reach"]
    assert [in_par for _, in_par in play(run).rated.puzzles] == [True] * 5 + [False]


@pytest.mark.parametrize("level", [0, 3, "next", None])
def test_a_hint_has_two_levels(guest, run, level):
    assert refusal(hint(guest, run, level=level)) == (400, "bad_input")


@pytest.mark.parametrize("mode", ["daily", "practice"])
def test_no_other_mode_has_hints_or_an_early_best_line(guest, mode):
    run = reveal(play(guest.start(mode=mode), skip=1, resign=False))
    assert refusal(hint(guest, run)) == (409, "not_training")
    assert refusal(guest.get(f"/runs/{run.id}/puzzles/1")) == (409, "not_training")


def test_a_hint_needs_a_puzzle_in_play(guest):
    run = Run.objects.get(pk=guest.start(mode="training")["id"])
    assert refusal(hint(guest, run)) == (409, "wrong_moment")
    assert refusal(hint(guest, play(run, solve=1))) == (409, "wrong_moment")


def test_nobody_else_gets_a_runs_hints_or_puzzles(api, run):
    stranger = api.guest()
    assert refusal(hint(api, run)) == (401, "unknown_caller")
    assert refusal(hint(stranger, run)) == (404, "not_found")
    assert refusal(stranger.get(f"/runs/{run.id}/puzzles/1")) == (404, "not_found")


def test_a_puzzles_best_line_and_mistake_come_once_it_has_ended(guest, run):
    for number in (0, 6, 7, 10**30):
        assert refusal(guest.get(f"/runs/{run.id}/puzzles/{number}")) == (404, "not_found")
    puzzle = run.puzzle_set.puzzles[5]
    reveal(run, *named_miss("tower", puzzle, "buried"))
    ended = guest.get(f"/runs/{run.id}/puzzles/6").json()
    assert (ended["puzzle"], len(ended["best_line"])) == (puzzle, puzzle["par"])
    assert (ended["coach"]["theme"], ended["coach"]["title"]) == ("buried", "Ball buried")


def test_a_review_names_a_searched_mistake_only_once_its_set_is_public(guest, clock):
    run = reveal(play(guest.start(), solve=4, resign=False))
    play(reveal(run, *named_miss("tower", run.puzzle_set.puzzles[4], "buried")))

    def themes():
        puzzles = guest.get(f"/runs/{run.id}/review").json()["puzzles"]
        return [each["coach"] and each["coach"]["theme"] for each in puzzles]

    assert themes() == [None] * 5
    clock.shift(timedelta(days=1))
    assert themes() == [None] * 4 + ["buried"]


def test_a_secret_review_names_what_the_players_own_moves_show(guest):
    run = play(guest.start("die"), solve=1, detours=1)
    [puzzle] = guest.get(f"/runs/{run.id}/review").json()["puzzles"]
    assert (puzzle["best_line"], puzzle["coach"]["theme"]) == (None, "rolled-back")
