"""Simulated play through the real engine, so that every log replays to its score and time."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeAlias

from games.engine.events import Kind
from games.engine.live import Command, LiveRun
from games.engine.state import Course
from solvers.puzzle import Move, Puzzle

Strategy: TypeAlias = Callable[[Puzzle], Iterable[tuple[Move, int]]]
"""Gives the moves that a player makes on a puzzle, each with the milliseconds before it."""

_BREAK_MS = 1500


def simulate(course: Course, strategy: Strategy) -> LiveRun:
    """Play the course to its end. A player who runs out of moves gives the puzzle up."""
    live = LiveRun("", 0, course, [])

    def send(kind: Kind, pause_ms: int, move: Move = "") -> bool:
        """Whether a puzzle is in play afterwards."""
        at = live.state.at + pause_ms
        if not live.settle(at):
            live.submit(Command(kind, live.state.seq + 1, move), at)
        return live.state.attempt is not None

    while not live.state.ended:
        send(Kind.NEXT, _BREAK_MS)
        if attempt := live.state.attempt:
            moves = islice(strategy(attempt.puzzle), course.rules.move_limit)
            if all(send(Kind.MOVE, pause_ms, move) for move, pause_ms in moves):
                send(Kind.SKIP if course.rules.may_skip else Kind.RESIGN, _BREAK_MS)
    return live
