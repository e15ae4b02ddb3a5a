"""Any sequence of commands and clock jumps keeps the invariants, and the log gives the state."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.accounts.actions.players import create_guest
from games.dailies.models import PuzzleSet
from games.engine.events import Kind
from games.engine.history import played_puzzles
from games.engine.live import Command
from games.engine.rules import GAMES
from games.engine.transitions import RejectedError
from games.infra.clock import from_ms
from games.runs.actions.starting import create_run
from games.runs.actions.storing import store
from games.runs.models import Mode, Run
from solvers.search import best_line_from

BEGINS_AT = 1_800_000_000_000
MOVES = {"tower": ["01", "02", "10", "12", "20", "21", "11"], "die": list("NESW")}

steps = st.lists(
    st.tuples(
        st.sampled_from(["next"] * 6 + ["solve", "best", "any"] * 4 + ["sync", "skip", "resign"]),
        st.sampled_from([0] * 12 + [-2, -1, 1]),
        st.sampled_from([0, 1, 300, 900] * 8 + [-500, 44_999, 45_000, 45_400, 86_400_000]),
        st.integers(0, 400),
    ),
    min_size=10,
    max_size=60,
)


@cache
def puzzles(game):
    solver = GAMES[game].solver
    return solver.generate("ab" * 32, solver.GENERATOR)[:5]


def commands(live, action, number):
    attempt = live.state.attempt
    if action in ("next", "skip", "resign"):
        return [(Kind(action), "")]
    if action == "any" or attempt is None:
        moves = MOVES[live.course.rules.name]
        return [(Kind.MOVE, moves[number % len(moves)])]
    line = best_line_from(attempt.puzzle, attempt.position)
    return [(Kind.MOVE, move) for move in (line if action == "solve" else line[:1])]


def submit(live, command, now, credit_ms):
    before = live.state
    try:
        live.submit(command, now, credit_ms)
    except RejectedError:
        assert live.state is before
    else:
        assert live.state.seq == max(before.seq, command.seq)
        assert live.events[command.seq - 1].kind == command.kind


def check_invariants(live):
    state, rules = live.state, live.course.rules
    results = [puzzle.result for puzzle in played_puzzles(live.course, live.events)]
    solved = [result for result in results if result.outcome == "solved"]
    lost = [result for result in results if result.outcome in ("over_par", "timeout", "skipped")]

    assert state.seq == len(live.events)
    assert [event.at for event in live.events] == sorted(event.at for event in live.events)
    assert (state.phase == "playing") == (state.attempt is not None)
    assert state.number == len(results) + (state.attempt is not None) <= 5
    assert state.time_ms == sum(result.time_ms for result in solved)
    assert all(result.attempt.puzzle.is_solved(result.attempt.position) for result in solved)
    if rules.lives:
        assert state.lives == 3 - len(lost) >= 0
        assert state.lives > 0 or state.phase == "finished"
        assert state.score == sum(len(result.attempt.moves) for result in solved)
        assert all(0 <= result.time_ms < result.attempt.time_limit_ms for result in solved)
    else:
        assert not lost
        assert state.score == sum(len(r.attempt.moves) - r.attempt.par for r in solved) >= 0
        assert (state.phase == "finished") == (len(solved) == 5)


@pytest.mark.parametrize("game", ["tower", "die"])
@settings(max_examples=120)
@given(steps=steps, lasts_ms=st.sampled_from([None, 60_000, 3_600_000]))
def test_any_commands_and_clock_jumps(db, game, steps, lasts_ms):
    puzzle_set = PuzzleSet.objects.create(game=game, puzzles=puzzles(game))
    closes_at = from_ms(BEGINS_AT + lasts_ms) if lasts_ms else None
    run = create_run(
        create_guest(), puzzle_set, Mode.PRACTICE, begins_at=from_ms(BEGINS_AT), closes_at=closes_at
    )
    live, now = run.live(), BEGINS_AT

    for action, misnumbering, jump_ms, number in steps:
        ended = live.state if live.state.ended else None
        now += jump_ms
        live.settle(now)
        if action == "sync":
            live.in_conflict = False
            continue
        for kind, move in commands(live, action, number):
            seq = max(1, live.state.seq + 1 + misnumbering)
            submit(live, Command(kind, seq, move), now, credit_ms=number)
        assert ended is None or live.state is ended
        if number % 3 == 0 and (write := live.take_write()):
            assert store(write)

    check_invariants(live)
    if write := live.take_write():
        assert store(write)
    stored = Run.objects.get(pk=run.pk)
    assert stored.live().state == live.state
    for column in ("seq", "phase", "number", "score", "lives", "time_ms", "solved", "played"):
        assert getattr(stored, column) == getattr(live.state, column)
    assert (stored.due_ms, stored.ended_at is not None) == (live.due_ms, live.state.ended)
