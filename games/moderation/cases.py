"""The moderators' queue: each held run, or open report of any kind, with the most suspect first."""

from dataclasses import dataclass, field
from enum import IntEnum

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from games.accounts.models import Player
from games.moderation.models import Decision, Measure, Report, ReportKind
from games.moderation.queries import reports_for
from games.runs.models import Run, Verdict
from games.trust.findings import Kind
from games.trust.queries import CHECK_LENGTH, TRIES


class Suspicion(IntEnum):
    AWAITS_CHECK = 1
    """Most of these settle themselves."""
    REPORTED = 2
    UNCONFIRMED = 3
    PATTERN = 4
    IMPOSSIBLE = 5


@dataclass
class Case:
    run_id: str | None
    hold: Suspicion | None = None
    """Why the run is held, if it is."""
    level: float = 0
    reports: list[Report] = field(default_factory=list)

    @property
    def kinds(self) -> set[str]:
        return {report.kind for report in self.reports}

    @property
    def suspicion(self) -> Suspicion:
        reported = [
            Suspicion.PATTERN if kind == ReportKind.PATTERN else Suspicion.REPORTED
            for kind in self.kinds
        ]
        return max([self.hold or Suspicion.AWAITS_CHECK, *reported])


def cases_for(viewer: Player) -> list[Case]:
    """Reports of one run or title are one case.

    Among equals, more reports come first, then rarer play.
    """
    cases: dict[object, Case] = {case.run_id: case for case in _held_runs(viewer)}
    reports = reports_for(viewer).filter(is_open=True)
    for report in reports.select_related("player", "event", "series", "league").order_by("pk"):
        about = report.run_id or report.titled or report.pk
        cases.setdefault(about, Case(report.run_id)).reports.append(report)
    return sorted(
        cases.values(), key=lambda case: (-case.suspicion, -len(case.reports), -case.level)
    )


def _held_runs(viewer: Player) -> list[Case]:
    now = timezone.now()
    held = Run.objects.filter(verdict=Verdict.HELD, counting=True, player__deleted_at=None)
    # Nobody need decide on a run that could not rank anyway.
    held = held.exclude(player__is_banned=True).exclude(player__is_guest=True, closes_at__lte=now)
    # A league's owners judge the runs of its events, until the moderators are drawn in.
    reported = Exists(Report.objects.filter(run=OuterRef("pk"), is_open=True))
    reopened = Exists(Decision.objects.filter(run=OuterRef("pk"), measure=Measure.UNDO))
    held = held.filter(Q(event=None) | Q(event__is_site_wide=True) | reported | reopened)
    held = held if viewer.is_superuser else held.exclude(player=viewer)
    rows = held.annotate(
        spent=Count("hold__tries", filter=Q(hold__tries__run__ended_at__isnull=False)),
        in_time=Q(closes_at__gt=now) | Q(ended_at__gt=now - CHECK_LENGTH),
    ).values_list("pk", "hold__finding", "hold__level", "spent", "in_time")

    def why(finding: str | None, can_try: bool) -> Suspicion:
        if finding != Kind.CONFIRM:
            return Suspicion.IMPOSSIBLE
        return Suspicion.AWAITS_CHECK if can_try else Suspicion.UNCONFIRMED

    return [
        Case(pk, why(finding, in_time and spent < TRIES), level or 0)
        for pk, finding, level, spent, in_time in rows.order_by("ended_at")
    ]
