"""A run looked back on, move by move."""

from typing import Any

from django.utils.translation import gettext as _

from games.engine.history import PlayedPuzzle
from games.engine.state import Attempt
from games.errors import ConflictError
from games.review.queries.field import field_of
from games.runs.models import Run
from solvers.analysis import Analysis, analyse
from solvers.coach.mistakes import first_mistake
from solvers.search import best_line_from, replay


def review_json(run: Run, *, disclose: bool = False) -> dict[str, Any]:
    """The review of a run that the viewer may see, which the caller must check.

    Whatever would help to solve a secret set is null. `disclose` lifts that for staff, and the
    caller must then log their access.
    """
    if run.ended_at is None:
        raise ConflictError(_("A run can be reviewed once it has ended."), "run_not_ended")
    public = run.puzzle_set.is_public
    field = field_of(run)
    played = run.played_puzzles()
    return {
        "game": run.game,
        "public": public,
        "puzzles": [
            {
                "number": number,
                **puzzle_json(puzzle, disclose=public or disclose),
                "field": field.get(number),
            }
            for number, puzzle in enumerate(played, run.offset + 1)
        ],
    }


def puzzle_json(played: PlayedPuzzle, *, disclose: bool) -> dict[str, Any]:
    result, times = played
    attempt, outcome, time_ms = result.attempt, result.outcome, result.time_ms
    analysis = analyse(attempt.puzzle, attempt.moves)
    thinking_ms = max(0, times[0] - attempt.credit_ms) if times else time_ms
    return {
        "puzzle": attempt.description,
        "outcome": outcome,
        "time_ms": time_ms,
        "credit_ms": attempt.credit_ms,
        "thinking_ms": thinking_ms,
        "moving_ms": time_ms - thinking_ms,
        "moves": [
            {"move": move, "at_ms": at_ms} for move, at_ms in zip(attempt.moves, times, strict=True)
        ],
        "first_mistake": analysis.first_mistake,
        "best_line": _nearest_best_line(attempt, analysis) if disclose else None,
        "costs": analysis.costs if disclose else None,
        "distances": analysis.distances if disclose else None,
        "coach": _coach_json(attempt, secret=not disclose),
    }


def _coach_json(attempt: Attempt, *, secret: bool) -> dict[str, Any] | None:
    if (mistake := first_mistake(attempt.puzzle, attempt.moves, secret=secret)) is None:
        return None
    theme, (text, marks) = mistake
    return {"theme": theme.name, "title": theme.label, "text": text, "marks": marks}


def _nearest_best_line(attempt: Attempt, analysis: Analysis) -> list[str]:
    """Of all the best lines, one that follows the player's for as long as theirs kept par."""
    sound = attempt.moves[: analysis.first_mistake]
    return [*sound, *best_line_from(attempt.puzzle, replay(attempt.puzzle, sound))]
