"""A run's log told puzzle by puzzle, for whatever looks back at it."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import transitions
from games.engine.events import Event, Kind
from games.engine.state import Course, Result


class PlayedPuzzle(NamedTuple):
    result: Result
    move_times_ms: list[int]
    """When each move arrived, counted from the reveal."""


def played_puzzles(course: Course, events: Iterable[Event]) -> list[PlayedPuzzle]:
    """The puzzles that have ended, in order."""
    played = []
    move_times_ms = []
    state = transitions.begin(course)
    for event in events:
        attempt = state.attempt
        state = transitions.apply(course, state, event)
        if attempt and event.kind is Kind.MOVE:
            move_times_ms.append(event.at - attempt.revealed_at)
        if attempt and state.last and not state.attempt:
            played.append(PlayedPuzzle(state.last, move_times_ms))
            move_times_ms = []
    return played
