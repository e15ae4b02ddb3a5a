"""(run state, event) → run state, for any game. Time comes in with the events."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import orjson

from games.engine.events import Event, Kind
from games.engine.state import Attempt, Course, Outcome, Phase, Result, RunState
from games.engine.values import Millis, replace
from solvers.language import gettext as _
from solvers.language import ngettext
from solvers.puzzle import IllegalMoveError, Puzzle, PuzzleJson

MAX_CREDIT_MS = 400
IDLE_LIMIT_MS = 24 * 60 * 60 * 1000

_BY_THE_CLOCK = frozenset({Kind.TIMEOUT, Kind.CLOSE})


class RejectedError(Exception):
    """The event cannot happen now. `code` is the one that the socket reports."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def begin(course: Course) -> RunState:
    return RunState(at=course.begins_at, lives=course.rules.lives)


def fold(course: Course, events: Iterable[Event]) -> RunState:
    state = begin(course)
    for event in events:
        state = apply(course, state, event)
    return state


def closing_time(course: Course, state: RunState) -> Millis:
    return course.closes_at or state.at + IDLE_LIMIT_MS


def due_event(course: Course, state: RunState) -> Event | None:
    """What happens by itself, and when, if the player does nothing more."""
    if state.ended:
        return None
    closes_at = closing_time(course, state)
    deadline = state.attempt.deadline if state.attempt else None
    if deadline is not None and deadline <= closes_at:
        return Event(Kind.TIMEOUT, deadline)
    return Event(Kind.CLOSE, closes_at)


def apply(course: Course, state: RunState, event: Event) -> RunState:
    _check_moment(course, state, event)
    state = replace(state, seq=state.seq + 1, at=event.at)
    match event.kind:
        case Kind.MOVE:
            return _move(course, state, event)
        case Kind.NEXT:
            return _reveal(course, state, event)
        case Kind.SKIP:
            if not course.rules.may_skip:
                raise RejectedError("wrong_phase", _("Only a game with lives lets you skip."))
            return _end_puzzle(course, state, _in_play(state), Outcome.SKIPPED)
        case Kind.TIMEOUT:
            return _end_puzzle(course, state, _in_play(state), Outcome.TIMEOUT)
        case Kind.RESIGN | Kind.CLOSE:
            return _resign(course, state)


def _check_moment(course: Course, state: RunState, event: Event) -> None:
    due = due_event(course, state)
    if due is None:
        raise RejectedError("wrong_phase", _("The run has ended."))
    if event.at < course.begins_at:
        raise RejectedError("wrong_phase", _("The run has not begun yet."))
    on_time = event == due if event.kind in _BY_THE_CLOCK else state.at <= event.at < due.at
    if not on_time:
        # Translators: %(kind)s is a word of the protocol, such as "move", and stays English.
        message = _("A %(kind)s cannot happen at that moment.") % {"kind": event.kind}
        raise RejectedError("wrong_phase", message)


def _in_play(state: RunState) -> Attempt:
    if state.attempt is None:
        raise RejectedError("wrong_phase", _("No puzzle is in play. Ask for the next one."))
    return state.attempt


def _reveal(course: Course, state: RunState, event: Event) -> RunState:
    if state.attempt is not None:
        raise RejectedError("wrong_phase", _("A puzzle is already in play."))
    if not 0 <= event.credit_ms <= MAX_CREDIT_MS:
        message = _("A puzzle gets 0 to %(most)s ms back.") % {"most": MAX_CREDIT_MS}
        raise RejectedError("limit", message)
    rules = course.rules
    index = course.offset + state.number
    description = course.puzzles[index]
    puzzle = _parsed(rules.solver.parse, orjson.dumps(description).decode())
    attempt = Attempt(
        description=description,
        puzzle=puzzle,
        revealed_at=event.at,
        credit_ms=event.credit_ms,
        time_limit_ms=rules.time_limit_ms(index + 1) if rules.time_limit_ms else None,
        position=puzzle.start,
    )
    return replace(state, phase=Phase.PLAYING, number=state.number + 1, attempt=attempt)


@lru_cache(maxsize=2048)
def _parsed(parse: Callable[[PuzzleJson], Puzzle], description: str) -> Puzzle:
    """Checking a puzzle takes as long as playing it, and a crowd plays the same ones."""
    return parse(orjson.loads(description))


def _move(course: Course, state: RunState, event: Event) -> RunState:
    attempt = _in_play(state)
    if len(attempt.moves) == course.rules.move_limit:
        count = len(attempt.moves)
        message = ngettext(
            "A puzzle takes %(count)s move at most.",
            "A puzzle takes %(count)s moves at most.",
            count,
        )
        raise RejectedError("limit", message % {"count": count})
    try:
        position = attempt.puzzle.play(attempt.position, event.move)
    except IllegalMoveError as error:
        raise RejectedError("illegal_move", str(error)) from error
    attempt = replace(attempt, position=position, moves=(*attempt.moves, event.move))
    if attempt.puzzle.is_solved(position):
        return _end_puzzle(course, state, attempt, Outcome.SOLVED)
    if course.rules.must_solve_in_par and len(attempt.moves) >= attempt.par:
        return _end_puzzle(course, state, attempt, Outcome.OVER_PAR)
    return replace(state, attempt=attempt)


def _end_puzzle(course: Course, state: RunState, attempt: Attempt, outcome: Outcome) -> RunState:
    result = _result(state, attempt, outcome)
    if outcome is Outcome.SOLVED:
        state = replace(
            state,
            score=state.score + course.rules.score(attempt.par, len(attempt.moves)),
            time_ms=state.time_ms + result.time_ms,
            solved=state.solved + 1,
        )
    elif state.lives is not None:
        state = replace(state, lives=state.lives - 1)
    over = state.lives == 0 or state.number == course.total
    phase = Phase.FINISHED if over else Phase.READY
    return replace(state, phase=phase, played=state.played + 1, attempt=None, last=result)


def _resign(course: Course, state: RunState) -> RunState:
    last = _result(state, state.attempt, Outcome.RESIGNED) if state.attempt else state.last
    has_result = course.rules.resigning_keeps_score and state.number > 0
    phase = Phase.FINISHED if has_result else Phase.ABANDONED
    return replace(state, phase=phase, attempt=None, last=last)


def _result(state: RunState, attempt: Attempt, outcome: Outcome) -> Result:
    return Result(attempt, outcome, max(0, state.at - attempt.revealed_at - attempt.credit_ms))
