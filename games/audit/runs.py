"""Replays exported runs through the engine that played them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from games.audit.records import ExportedRun, Published, PublishedDay, noun_of, read_instant
from games.engine import transitions
from games.engine.events import LOG_VERSION, Event, Kind, unpack
from games.engine.rules import Rules
from games.engine.state import Course, Phase, RunState

# A run is stamped a moment after its day is chosen, so it may begin just past midnight.
LATE_START_MS = 60_000
_HOUR_MS = 3_600_000


class Proven(NamedTuple):
    """A result that a log bears out."""

    name: str
    score: int
    time_ms: int


class BadLogError(Exception):
    pass


def check_hours(day: Published) -> Iterator[str]:
    """Runs are held to the day's hours, so those must not be the server's to stretch."""
    opens_at, ends_at, closes_at = map(read_instant, (day.opens_at, day.ends_at, day.closes_at))
    if not isinstance(day, PublishedDay):
        if not opens_at < ends_at == closes_at:
            yield f"The event took runs from {day.opens_at} to {day.ends_at}, not until its close."
        return
    midnight = read_instant(f"{day.day}T00:00Z")
    # The world's time zones run from 14 hours ahead of UTC to 12 behind.
    if not midnight - 14 * _HOUR_MS <= opens_at <= ends_at <= midnight + (24 + 12) * _HOUR_MS:
        yield f"The day ran from {day.opens_at} to {day.ends_at}, which is {day.day} nowhere."
    if closes_at - ends_at != _HOUR_MS // 2:
        yield f"The day closed at {day.closes_at}, which is not 30 minutes after its end."


class Replayer:
    def __init__(self, rules: Rules, day: Published) -> None:
        self._rules = _remembering(rules)
        self._puzzles = day.puzzles
        self._starts = range(read_instant(day.opens_at), read_instant(day.ends_at) + LATE_START_MS)
        self._closes_at = read_instant(day.closes_at)
        self._noun = noun_of(day)
        self._names: set[str] = set()
        self.results: dict[str, Proven | None] = {}
        """By run id. None for a run whose log proves nothing."""

    def check(self, run: ExportedRun) -> Iterator[str]:
        for problem in self._problems(run):
            yield f"Run {run.id} by {run.name}: {problem}"

    def _problems(self, run: ExportedRun) -> Iterator[str]:
        if run.id in self.results or run.name in self._names:
            yield f"it is that player's second ranked run of the {self._noun}."
        self._names.add(run.name)
        self.results[run.id] = None
        begins_at = read_instant(run.begins_at)
        if begins_at not in self._starts:
            yield f"it began at {run.begins_at}, outside its {self._noun}."
        try:
            state = self._replay(
                run, Course(self._rules, self._puzzles, begins_at, self._closes_at)
            )
        except BadLogError as error:
            yield str(error)
            return
        self.results[run.id] = Proven(run.name, state.score, state.time_ms)
        if run.score != state.score:
            yield f"its score is given as {run.score}, but its moves score {state.score}."
        if run.time_ms != state.time_ms:
            yield f"its time is given as {run.time_ms} ms, but its moves took {state.time_ms} ms."

    def _replay(self, run: ExportedRun, course: Course) -> RunState:
        state = transitions.begin(course)
        is_move = self._rules.solver.is_move
        for event in _events(run, course):
            try:
                if event.kind is Kind.MOVE and not is_move(event.move):
                    raise transitions.RejectedError("illegal_move", "The game has no such move.")
                state = transitions.apply(course, state, event)
            except transitions.RejectedError as error:
                what = "an illegal move" if error.code == "illegal_move" else "impossible"
                raise BadLogError(f"event {state.seq + 1} of its log is {what}. {error}") from error
        if state.phase is not Phase.FINISHED:
            raise BadLogError("its log does not end with a result.")
        return state


def _remembering(rules: Rules) -> Rules:
    """The same rules, working out each puzzle's clock once."""
    return replace(rules, time_limit_ms=rules.time_limit_ms and cache(rules.time_limit_ms))


def _events(run: ExportedRun, course: Course) -> list[Event]:
    if run.log_version != LOG_VERSION:
        raise BadLogError(f"its log has version {run.log_version}, which this release cannot read.")
    try:
        return unpack(run.log, since=course.begins_at)
    except (KeyError, ValueError) as error:
        raise BadLogError("its log cannot be read.") from error
