from collections.abc import Iterator
from typing import Any

from games.accounts.models import Player
from games.infra.batching import batches
from games.runs.models import Run

_RUNS_A_QUERY = 20


def exported_runs(player: Player) -> Iterator[dict[str, Any]]:
    """The player's runs, oldest first. They are read a few at a time, with no cursor kept open."""
    run_ids = list(player.runs.order_by("begins_at").values_list("pk", flat=True))
    runs = Run.objects.select_related("puzzle_set", "day").order_by("begins_at")
    for batch in batches(run_ids, _RUNS_A_QUERY):
        yield from map(_run, runs.filter(pk__in=batch))


def _run(run: Run) -> dict[str, Any]:
    """The set may still be secret, so only the puzzles that the run has ended are included."""
    return {
        "id": run.id,
        "game": run.game,
        "mode": run.mode,
        "day": run.day.date if run.day else None,
        "event": run.event_id,
        "began_at": run.begins_at,
        "ended_at": run.ended_at,
        "phase": run.phase,
        "score": run.score,
        "time_ms": run.time_ms,
        "verdict": run.verdict or None,
        "verdict_reason": run.verdict_text or None,
        "browser": run.browser,
        "puzzles": [
            {
                "puzzle": result.attempt.description,
                "outcome": result.outcome,
                "time_ms": result.time_ms,
                "moves": [
                    {"move": move, "at_ms": at_ms}
                    for move, at_ms in zip(result.attempt.moves, move_times_ms, strict=True)
                ],
            }
            for result, move_times_ms in run.played_puzzles()
        ],
    }
