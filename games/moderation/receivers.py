from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils import translation
from django.utils.translation import override

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import (
    data_wanted,
    player_deleted,
    players_merged,
)
from games.gradebook.signals import Judge, last_judge_wanted, owner_judged
from games.moderation.actions.decisions import close_reports
from games.moderation.actions.reports import report_pattern
from games.moderation.models import THE_SITE, Decision, Measure, ReportKind
from games.moderation.queries import last_judge
from games.runs.models import Run, Verdict
from games.trust.reasons import Reason
from games.trust.signals import run_held, run_released, run_stands_out


@receiver(run_held)
def log_held_run(run: Run, before: dict[str, Any], **_: Any) -> None:
    run.decisions.create(
        measure=Measure.HOLD,
        moderator_name="The pace check",
        reason=_in_english(run),
        before=before,
    )


@receiver(run_released)
def log_released_run(run: Run, before: dict[str, Any], **_: Any) -> None:
    decision = run.decisions.create(
        measure=Measure.CLEAR, moderator_name=THE_SITE, reason=_in_english(run), before=before
    )
    close_reports(decision, run.reports.filter(kind=ReportKind.APPEAL))


@receiver(owner_judged)
def log_owners_verdict(run: Run, owner: Player, before: dict[str, Any], **_: Any) -> None:
    """It answers the run's appeal. Other players' reports stay with the moderators."""
    decision = run.decisions.create(
        measure=Measure.CLEAR if run.verdict == Verdict.CLEARED else Measure.REMOVE,
        moderator=owner,
        moderator_name=f"{owner.name} (league owner)",
        by_owner=True,
        reason=run.verdict_reason,
        before=before,
    )
    close_reports(decision, run.reports.filter(kind=ReportKind.APPEAL))


@receiver(last_judge_wanted)
def name_last_judge(run: Run, **_: Any) -> Judge | None:
    return last_judge(run)


@receiver(run_stands_out)
def queue_pattern(run: Run, reasons: Sequence[Reason], **_: Any) -> None:
    with override("en"):  # It is stored for staff, whatever the player reads.
        report_pattern(run, " ".join(map(str, reasons)))


@receiver(players_merged)
def hand_over_record(guest: Player, account: Player, **_: Any) -> None:
    guest.reports_made.update(reporter=account)
    guest.reports.update(player=account)
    guest.decisions.update(player=account)
    guest.decisions_made.update(moderator=account)


@receiver(player_deleted)
def delete_record(player: Player, **_: Any) -> None:
    """At once, so that no moderator acts on a player who is being erased."""
    player.reports.all().delete()
    player.decisions.all().delete()
    Decision.objects.filter(run__player=player).delete()


@receiver(data_wanted)
def export_record(player: Player, **_: Any) -> Sections:
    return {
        "reports_made": section(player.reports_made.all(), "name", "run", "reason", "created_at"),
        # The reason is left out, because its words could give the reporter away.
        "reports_received": section(player.reports.all(), "name", "run", "created_at"),
        "decisions_received": section(player.decisions.all(), "measure", "reason", "at"),
        "decisions_made": section(player.decisions_made.all(), "measure", "at"),
    }


def _in_english(run: Run) -> str:
    """The log is for staff, whatever the language of the player whose run it is."""
    with translation.override("en"):
        return run.verdict_text
