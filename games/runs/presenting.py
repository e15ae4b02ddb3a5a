"""A run's state as the API and the socket show it. Fields are listed, so none leaks unasked."""

from typing import Any

from games.accounts.models import Player
from games.engine.state import RunState
from games.engine.values import Millis
from games.infra.signals import ask
from games.runs.models import Run
from games.runs.signals import verdict_details_wanted
from games.runs.timing import RunClock


def run_heading(run: Run) -> dict[str, Any]:
    """The fields that never change, which a socket keeps rather than the whole row."""
    return {
        "id": run.id,
        "game": run.game,
        "mode": run.mode,
        "day": run.day.date.isoformat() if run.day else None,
        **({"event": run.event_id} if run.event_id else {}),
        "total": len(run.puzzle_set.puzzles) - run.offset,
    }


def state_json(heading: dict[str, Any], state: RunState, now: Millis) -> dict[str, Any]:
    """A run as its viewer gets it. Of the set, it holds the puzzle in play and nothing else."""
    attempt, last = state.attempt, state.last
    deadline = attempt.deadline if attempt else None
    return {
        **heading,
        "seq": state.seq,
        "phase": state.phase,
        "score": state.score,
        "lives": state.lives,
        "time_ms": state.time_ms,
        "number": state.number,
        "puzzle": attempt.description if attempt else None,
        "moves": attempt.moves if attempt else (),
        "remaining_ms": None if deadline is None else max(0, deadline - now),
        "time_limit_ms": attempt.time_limit_ms if attempt else None,
        "credit_ms": attempt.credit_ms if attempt else None,
        "last": last
        and {
            "outcome": last.outcome,
            "time_ms": last.time_ms,
            "par": last.attempt.par,
            "moves": len(last.attempt.moves),
        },
    }


def run_json(run: Run, viewer: Player | None = None) -> dict[str, Any]:
    live = run.live()
    shown = state_json(run_heading(run), live.state, RunClock(run, live).now())
    if run.verdict and viewer and viewer.pk == run.player_id:
        shown |= {"verdict": run.verdict, "verdict_reason": run.verdict_text}
        for details in ask(verdict_details_wanted, Run, run=run):
            shown |= details
    return shown
