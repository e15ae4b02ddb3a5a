from django.conf import settings

from games.engine.history import played_puzzles
from games.engine.state import Phase
from games.runs.models import Run, Verdict
from games.trust.pace_check import suspicion
from games.trust.signals import run_held


def hold_if_suspect(run: Run) -> None:
    """Call in the transaction that ends a daily run, before its player's standings refresh."""
    if not settings.FEWEST_HOLD_SUSPECT_RUNS or run.phase != Phase.FINISHED or run.verdict:
        return
    reason = suspicion(run.rules, played_puzzles(run.course(), run.events()))
    if reason is None:
        return
    before = {"verdict": run.verdict, "verdict_reason": run.verdict_reason}
    run.verdict, run.verdict_reason = Verdict.HELD, reason
    run.save(update_fields=["verdict", "verdict_reason"])
    run_held.send(Run, run=run, before=before)
