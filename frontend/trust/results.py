"""What a held run's result screen tells its player."""

from typing import Any

from games.moderation.models import ReportKind
from games.runs.models import Run, Verdict
from games.trust.findings import Kind
from games.trust.models import Hold
from games.trust.queries import check_on_offer, terms_of


def held_context(run: Run) -> dict[str, Any]:
    """For `trust/_held.html`."""
    if run.verdict != Verdict.HELD or not run.counting:
        return {}
    offer = check_on_offer(run)
    return {
        "offer": offer,
        "terms": offer and terms_of(run),
        "needed_check": Hold.objects.filter(run=run, finding=Kind.CONFIRM).exists(),
        "appeal": run.reports.filter(kind=ReportKind.APPEAL).first(),
    }
