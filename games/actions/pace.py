from django.conf import settings

from games.history import played_puzzles
from games.models import Decision, Measure, Run, Verdict
from games.pace import suspicion
from games.state import Phase


def hold_if_suspect(run: Run) -> None:
    """Call in the transaction that ends a daily run, before its player's standings refresh."""
    if not settings.FEWEST_HOLD_SUSPECT_RUNS or run.phase != Phase.FINISHED or run.verdict:
        return
    reason = suspicion(run.rules, played_puzzles(run.course(), run.events()))
    if reason is None:
        return
    Decision.objects.create(
        measure=Measure.HOLD,
        moderator_name="The pace check",
        reason=reason,
        run=run,
        before={"verdict": run.verdict, "verdict_reason": run.verdict_reason},
    )
    run.verdict, run.verdict_reason = Verdict.HELD, reason
    run.save(update_fields=["verdict", "verdict_reason"])
