"""How a run ended, as the pages that look back on it tell it."""

from typing import Literal

from games.engine.events import Kind
from games.engine.state import Phase
from games.runs.models import Mode, Run


def is_contest(run: Run) -> bool:
    return run.mode in (Mode.RACE, Mode.GHOST)


def is_part_result(run: Run) -> bool:
    """Whether a run that would have no score elsewhere is placed by the puzzles that it solved."""
    return is_contest(run) and run.phase == Phase.ABANDONED


def has_result(run: Run) -> bool:
    if run.mode == Mode.TRAINING:
        return run.number > 0
    return run.phase == Phase.FINISHED or is_part_result(run)


def closed_by(run: Run) -> Literal["day", "event", "time", "idleness"] | None:
    """What ended the run, if it was neither played out nor resigned."""
    events = run.events()
    if not events or events[-1].kind is not Kind.CLOSE:
        return None
    if run.closes_at is None:
        return "idleness"
    if run.mode == Mode.EVENT:
        return "event"
    return "day" if run.mode == Mode.DAILY else "time"
