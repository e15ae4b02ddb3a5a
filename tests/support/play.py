"""Playing without a socket, through the real engine and actions."""

from games.accounts.actions.players import sign_up
from games.engine.events import Kind
from games.engine.live import Command
from games.engine.rules import rules_for
from games.infra.clock import now_ms
from games.runs.actions.starting import start_daily
from games.runs.actions.storing import store
from games.runs.models import Run
from solvers.search import best_line
from tests.support.api import PASSWORD


def solution(game, description):
    return list(best_line(rules_for(game).solver.parse(description)))


def detour(game, description):
    """Two moves that lead back to the start without solving the puzzle."""
    puzzle = rules_for(game).solver.parse(description)
    return next(
        [there, back]
        for there, position in puzzle.successors(puzzle.start)
        for back, returned in puzzle.successors(position)
        if returned == puzzle.start and not puzzle.is_solved(position)
    )


def account(name):
    return sign_up(name, PASSWORD)


def play(run, solve=0, skip=0, detours=0, move_ms=500, resign=True):
    """Solve some puzzles, skip some, and resign if the run goes on. Returns the stored run.

    Each move is stamped `move_ms` after the last, so times are exact. The first puzzle gets
    `detours` wasted pairs of moves.
    """
    run = Run.objects.get(pk=getattr(run, "pk", None) or run["id"])
    live = run.live()

    def command(kind, move=""):
        at = live.state.at + move_ms if kind is Kind.MOVE else now_ms()
        live.submit(Command(kind, live.state.seq + 1, move), at)

    for index in range(solve):
        command(Kind.NEXT)
        description = live.state.attempt.description
        wasted = detour(run.game, description) * detours if detours and index == 0 else []
        for move in wasted + solution(run.game, description):
            command(Kind.MOVE, move)
    for _ in range(skip):
        command(Kind.NEXT)
        command(Kind.SKIP)
    if resign and not live.state.ended:
        command(Kind.RESIGN)
    assert store(live.take_write())
    return Run.objects.get(pk=run.pk)


def play_daily(player, game="tower", **how):
    run, _ = start_daily(player, game)
    return play(run, **how)


def reveal(run, *moves):
    """Reveal the next puzzle unless one is in play, and make the moves. Returns the stored run."""
    run = Run.objects.get(pk=getattr(run, "pk", None) or run["id"])
    live = run.live()
    if not live.state.attempt:
        live.submit(Command(Kind.NEXT, live.state.seq + 1), now_ms())
    for move in moves:
        live.submit(Command(Kind.MOVE, live.state.seq + 1, move), live.state.at + 500)
    assert store(live.take_write())
    return Run.objects.get(pk=run.pk)
