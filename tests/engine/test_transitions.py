import dataclasses

import pytest

from games.engine import transitions
from games.engine.events import Event, Kind
from games.engine.history import played_puzzles
from games.engine.rules import DIE, TOWER
from games.engine.state import Course
from games.engine.transitions import RejectedError
from games.engine.values import replace
from tests.support.play import solution
from tests.toy_game import TOY

TWO_MOVES = {"heights": [3, 2, 1], "start": [[0, 1, 2], [], []], "goal": [[0], [1], [2]], "par": 2}
GRID = {"grid": ["S...#", ".1...", "..#2.", ".....", "3.#.4", "....X"], "die": [1, 2, 3], "par": 23}
TOWERS = Course(TOWER, [TWO_MOVES] * 4, begins_at=0)
DICE = Course(DIE, [GRID] * 5, begins_at=0)
HOUR = 3_600_000


def script(*words):
    """Events a second apart. A word is an event's kind, or else a move."""
    kinds = {kind.value for kind in Kind}
    return [
        Event(Kind(word), at * 1000) if word in kinds else Event(Kind.MOVE, at * 1000, word)
        for at, word in enumerate(words, 1)
    ]


def after(course, *words):
    return transitions.fold(course, script(*words))


@pytest.mark.parametrize(("number", "limit"), [(1, 45_000), (2, 42_750), (8, 31_425), (23, 14_559)])
def test_each_tower_puzzle_has_less_time(number, limit):
    assert TOWER.time_limit_ms(number) == limit


def test_the_goal_on_par_scores_par():
    state = after(TOWERS, "next", "02", "01")
    assert (state.phase, state.score, state.lives, state.time_ms) == ("ready", 2, 3, 2000)


@pytest.mark.parametrize(("words", "outcome"), [(["01", "10"], "over_par"), (["skip"], "skipped")])
def test_a_lost_puzzle_costs_a_life_and_adds_no_time(words, outcome):
    state = after(TOWERS, "next", *words)
    assert (state.last.outcome, state.lives, state.score, state.time_ms) == (outcome, 2, 0, 0)


def test_the_third_life_ends_the_run_with_its_score():
    state = after(
        replace(TOWERS, puzzles=[TWO_MOVES] * 9), "next", "02", "01", *["next", "skip"] * 3
    )
    assert (state.phase, state.score, state.number) == ("finished", 2, 4)


def test_the_last_puzzle_ends_the_run_even_when_lost():
    state = after(TOWERS, *["next", "02", "01"] * 3, "next", "skip")
    assert (state.phase, state.score, state.lives) == ("finished", 6, 2)


@pytest.mark.parametrize(
    ("course", "words", "phase"),
    [
        (TOWERS, ["resign"], "abandoned"),
        (TOWERS, ["next", "resign"], "finished"),
        (DICE, ["next", "resign"], "abandoned"),
    ],
)
def test_resigning(course, words, phase):
    state = after(course, *words)
    assert (state.phase, state.played, state.lives) == (phase, 0, course.rules.lives)


def test_extra_is_moves_over_par_on_ended_puzzles():
    state = after(DICE, "next", "E", "W", *solution("die", GRID), "next", *["E", "W"] * 20)
    assert (state.score, state.lives, state.attempt.deadline) == (2, None, None)


@pytest.mark.parametrize(("extra", "points"), [(0, 100), (98, 2), (99, 1), (4000, 1)])
def test_a_die_run_earns_at_least_a_point(extra, points):
    assert DIE.points(extra) == points


@pytest.mark.parametrize(
    ("course", "words", "code"),
    [
        (TOWERS, ["01"], "wrong_phase"),
        (TOWERS, ["skip"], "wrong_phase"),
        (TOWERS, ["next", "next"], "wrong_phase"),
        (TOWERS, ["resign", "next"], "wrong_phase"),
        (TOWERS, ["next", "timeout"], "wrong_phase"),
        (replace(TOWERS, begins_at=5000), ["next"], "wrong_phase"),
        (DICE, ["next", "skip"], "wrong_phase"),
        (TOWERS, ["next", "10"], "illegal_move"),
        (DICE, ["next", "N"], "illegal_move"),
        (DICE, ["next", *["E", "W"] * 500, "N"], "limit"),
    ],
)
def test_refusals(course, words, code):
    with pytest.raises(RejectedError) as refused:
        after(course, *words)
    assert refused.value.code == code


def test_credit_extends_the_deadline_and_never_makes_a_time_negative():
    revealed = transitions.fold(TOWERS, [Event(Kind.NEXT, 1000, credit_ms=400)])
    assert transitions.due_event(TOWERS, revealed) == Event(Kind.TIMEOUT, 46_400)

    state = transitions.apply(TOWERS, revealed, Event(Kind.MOVE, 1100, "02"))
    assert transitions.apply(TOWERS, state, Event(Kind.MOVE, 1200, "01")).time_ms == 0


def test_a_close_comes_before_a_later_deadline():
    course = replace(TOWERS, closes_at=9000)
    assert transitions.due_event(course, after(course, "next")) == Event(Kind.CLOSE, 9000)


def test_a_run_without_a_close_ends_after_a_day_of_idleness():
    assert transitions.due_event(DICE, after(DICE, "next", "E")) == Event(
        Kind.CLOSE, 2000 + 24 * HOUR
    )


def test_a_run_that_starts_further_on_has_that_puzzles_clock():
    course = replace(TOWERS, puzzles=[TWO_MOVES] * 8, offset=7)
    assert after(course, "next").attempt.time_limit_ms == 31_425
    assert after(course, "next", "skip").phase == "finished"


def test_history_times_each_move_from_its_reveal():
    played = played_puzzles(TOWERS, script("next", "02", "01", "next", "01", "resign"))
    assert [(puzzle.result.outcome, puzzle.move_times_ms) for puzzle in played] == [
        ("solved", [1000, 2000]),
        ("resigned", [1000]),
    ]


def test_par_can_bind_in_a_game_without_lives():
    course = replace(TOWERS, rules=dataclasses.replace(TOWER, lives=None))
    state = after(course, "next", "01", "10")
    assert (state.phase, state.last.outcome, state.lives) == ("ready", "over_par", None)


def test_a_game_with_lives_can_allow_more_moves_than_par():
    course = replace(TOWERS, rules=dataclasses.replace(TOWER, must_solve_in_par=False))
    state = after(course, "next", "01", "10", "02", "01")
    assert (state.last.outcome, state.lives) == ("solved", 3)


def test_rules_that_do_not_say_bind_par_if_they_have_lives():
    assert (TOY.lives, TOY.must_solve_in_par) == (2, True)
    assert (DIE.lives, DIE.must_solve_in_par) == (None, False)
