"""What may leave the server, as allow-lists that every route and frame goes through."""

from typing import Any

from games.clock import Millis, now_ms
from games.models import Day, Player, Run
from games.state import RunState


def run_heading(run: Run) -> dict[str, Any]:
    """The fields that never change, which a socket keeps rather than the whole row."""
    return {
        "id": run.id,
        "game": run.game,
        "mode": run.mode,
        "day": run.day.date.isoformat() if run.day else None,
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
    shown = state_json(run_heading(run), run.live().state, now_ms())
    if run.verdict and viewer and viewer.pk == run.player_id:
        shown |= {"verdict": run.verdict, "verdict_reason": run.verdict_reason}
    return shown


def day_json(day: Day) -> dict[str, Any]:
    puzzle_set = day.puzzle_set
    public = puzzle_set.is_public
    return {
        "day": day.date,
        "title": puzzle_set.title,
        "opens_at": day.opens_at,
        "ends_at": day.ends_at,
        "closes_at": day.closes_at,
        "closed": day.closed,
        "void": day.is_void,
        "curated": puzzle_set.curated,
        "generator": puzzle_set.generator or None,
        "commitment": day.commitment,
        "seed": puzzle_set.seed if public else None,
        "puzzles": puzzle_set.puzzles if public else None,
    }
