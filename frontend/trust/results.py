"""What a held run's result screen tells its player."""

from typing import Any

from games.moderation.models import ReportKind
from games.runs.models import Run, Verdict
from games.trust.difficulties import trials_in
from games.trust.findings import Kind
from games.trust.impossible import impossible_play
from games.trust.models import Hold
from games.trust.queries import check_on_offer, terms_of


def held_context(run: Run) -> dict[str, Any]:
    """For `trust/_held.html`."""
    if run.verdict != Verdict.HELD or not run.counting:
        return {}
    offer, checks = check_on_offer(run), Run.objects.filter(check_try__hold=run.pk)
    last_try = checks.exclude(ended_at=None).order_by("begins_at").last()
    return {
        "offer": offer,
        "terms": offer and terms_of(run),
        "last_try": last_try,
        "was_too_quick": last_try and impossible_play(trials_in(last_try)),
        "needed_check": Hold.objects.filter(run=run, finding=Kind.CONFIRM).exists(),
        "appeal": run.reports.filter(kind=ReportKind.APPEAL).first(),
    }
