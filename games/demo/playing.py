"""Simulated play through the real engine, so that every log replays to its score and time."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from games.engine.events import Kind, pack
from games.engine.history import played_puzzles
from games.engine.live import Command, LiveRun
from games.engine.state import Attempt, Course, Outcome, RunState
from solvers.puzzle import Move, Position, Puzzle
from solvers.search import best_moves

_QUICKEST_MOVE_MS = 380
_MOST_DELAY_MS = 8000


class Recording(NamedTuple):
    """A finished run's log, split at one move so that each copy can delay that move."""

    state: RunState
    head: str
    pause_ms: int
    tail: str
    most_delay_ms: int
    """How much later that move can come, and its puzzle still be solved in time."""

    def log(self, delay_ms: int) -> str:
        return f"{self.head}{self.pause_ms + delay_ms}{self.tail}"


def record(course: Course, skill: float, random: Random) -> Recording:
    """Play the course to its end. Skill runs from 0 to 1; the skilled are quicker and surer."""
    slip_chance = 0.2 * 0.06**skill
    pace = random.lognormvariate(0.4 - 0.6 * skill, 0.15)
    live = LiveRun("", 0, course, [])
    while not live.state.ended:
        attempt = live.state.attempt
        if attempt is None:
            kind, move, pause = Kind.NEXT, "", 1200.0
        else:
            kind, move = Kind.MOVE, _choose(attempt, random.random() < slip_chance, random)
            pause = 500 if attempt.moves else 900 * attempt.par  # Planning comes first.
        at = live.state.at + _QUICKEST_MOVE_MS + int(pause * pace * random.lognormvariate(0, 0.5))
        if not live.settle(at):
            live.submit(Command(kind, live.state.seq + 1, move), at)
    return _cut_open(live)


def _choose(attempt: Attempt, slips: bool, random: Random) -> Move:
    best, legal = _options(attempt.puzzle, attempt.position)
    return random.choice(legal if slips or not best else best)


@lru_cache(maxsize=20_000)
def _options(puzzle: Puzzle, position: Position) -> tuple[list[Move], list[Move]]:
    best = [move for move, _ in best_moves(puzzle, position)]
    return best, [move for move, _ in puzzle.successors(position)]


def _cut_open(live: LiveRun) -> Recording:
    """Cut at the first move of the first puzzle solved. With none, the time is 0 for any copy."""
    cut, slack = 0, 0
    for result, move_times_ms in played_puzzles(live.course, live.events):
        if result.outcome is Outcome.SOLVED:
            first_move_at = result.attempt.revealed_at + move_times_ms[0]
            cut = [event.at for event in live.events].index(first_move_at)
            limit = result.attempt.time_limit_ms
            slack = min(_MOST_DELAY_MS, limit - result.time_ms - 1) if limit else _MOST_DELAY_MS
            break
    head, event = pack(live.events[:cut], since=0), live.events[cut]
    since = live.events[cut - 1].at if cut else 0
    letter, _, tail = pack(live.events[cut:], since).partition(str(event.at - since))
    return Recording(live.state, head + letter, event.at - since, tail, slack)
