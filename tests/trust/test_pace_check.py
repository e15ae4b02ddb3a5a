from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.events import Event, Kind
from games.engine.history import played_puzzles
from games.engine.rules import rules_for
from games.engine.state import Course
from games.trust.pace_check import suspicion
from tests.support.play import solution

both_games = pytest.mark.parametrize("game", ["tower", "die"])


@cache
def set_of(game):
    solver = rules_for(game).solver
    puzzles = solver.generate("5" * 64, solver.GENERATOR)
    return puzzles, [solution(game, puzzle) for puzzle in puzzles]


def judged(game, arrivals, credit_ms=0, solve=30):
    """Solve puzzles in par. `arrivals(number, moves)` gives each move's time from the reveal."""
    puzzles, lines = set_of(game)
    events, now = [], 0
    for number, line in enumerate(lines[:solve], 1):
        events.append(Event(Kind.NEXT, now, credit_ms=credit_ms))
        times = arrivals(number, len(line))
        events += [Event(Kind.MOVE, now + at, move) for at, move in zip(times, line, strict=True)]
        now += times[-1] + 500
    rules = rules_for(game)
    return suspicion(rules, played_puzzles(Course(rules, puzzles, begins_at=0), events))


def steady(first_ms, gap_ms):
    return lambda number, moves: [first_ms + gap_ms * index for index in range(moves)]


@both_games
@pytest.mark.parametrize("round_trip", [0, 5, 60, 150, 300, 400])
@pytest.mark.parametrize("solve", [1, 3, 30])
@pytest.mark.parametrize("waits_for_answers", [False, True])
def test_a_bot_at_full_speed_is_held_at_any_distance(game, round_trip, solve, waits_for_answers):
    pace = steady(round_trip + 30, round_trip + 8 if waits_for_answers else 0)
    assert "faster than a person" in judged(game, pace, round_trip, solve)


@both_games
def test_a_far_bot_that_answers_no_ping_is_held(game):
    assert judged(game, steady(600, 0), credit_ms=0)


@both_games
def test_a_bot_that_plays_only_the_end_of_a_run_is_held(game):
    def arrivals(number, moves):
        by_bot = number > {"tower": 27, "die": 4}[game]
        return (steady(20, 1) if by_bot else steady(1500, 400))(number, moves)

    assert judged(game, arrivals)


@both_games
@given(
    round_trip=st.integers(0, 400),
    look_ms=st.integers(150, 1500),
    tap_ms=st.integers(45, 200),
    solve=st.integers(1, 30),
    burst=st.booleans(),
)
def test_a_person_at_their_fastest_is_never_held(game, round_trip, look_ms, tap_ms, solve, burst):
    move_ms = tap_ms * rules_for(game).taps_a_move

    def arrivals(number, moves):
        times = steady(round_trip + look_ms + move_ms, move_ms)(number, moves)
        # After a reconnect, all that was tapped meanwhile arrives in the same millisecond.
        return [times[-1]] * moves if burst else times

    assert judged(game, arrivals, round_trip, solve) is None


@both_games
def test_a_quick_person_credited_for_a_slow_moment_is_not_held(game):
    assert judged(game, steady(600, 160), credit_ms=400) is None


def test_one_lucky_flurry_does_not_hold_a_run():
    def arrivals(number, moves):
        return (steady(40, 60) if number == 2 else steady(900, 300))(number, moves)

    assert judged("tower", arrivals, solve=4) is None


def test_a_run_that_solved_nothing_is_not_held():
    assert judged("tower", steady(0, 0), solve=0) is None


def test_the_reason_gives_the_figures():
    assert judged("tower", steady(10, 10), solve=3).endswith("3 of 3 puzzles, 7 moves in 0.07 s.")
