"""Runs played at a chosen pace, through the real engine and actions."""

from random import Random

from django.utils import timezone

from games.engine.events import Kind
from games.engine.live import Command
from games.infra.clock import from_ms, now_ms
from games.runs.actions.starting import start_daily
from games.runs.actions.storing import store
from games.runs.models import Run
from studies.players import solver, stopping

STEADY = solver(3000, 500)
TWENTY_STRAIGHT = stopping(STEADY, after=20)
PERFECT_DIE = solver(15_000, 1000)
GIVES_UP = stopping(STEADY, after=0)
TOO_QUICK = stopping(solver(120, 120), after=20)


def play_as(player, run, clock):
    """Play the run to its end as one of `studies.players`. The clock moves on with it."""
    run = Run.objects.get(pk=getattr(run, "pk", None) or run["id"])
    live, strategy = run.live(), player(Random(0))

    def send(kind, at, move=""):
        if not live.settle(at):
            live.submit(Command(kind, live.state.seq + 1, move), at)
        return live.state.attempt

    while not live.state.ended:
        moves = strategy(send(Kind.NEXT, max(now_ms(), live.state.at)).puzzle)
        if all(send(Kind.MOVE, live.state.at + pause_ms, move) for move, pause_ms in moves):
            send(Kind.SKIP if run.rules.may_skip else Kind.RESIGN, live.state.at + 1000)
    clock.move_to(max(timezone.now(), from_ms(live.state.at + 1)))
    assert store(live.take_write())
    return Run.objects.get(pk=run.pk)


def daily_as(player, who, clock, game="tower", browser=None):
    return play_as(player, start_daily(who, game, browser)[0], clock)
