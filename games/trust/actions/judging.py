"""Holding runs as they end, and letting them go. The caller has the run's player locked."""

from django.conf import settings
from django.dispatch import Signal

from games.accounts.models import Player
from games.engine.state import Phase
from games.runs.models import Run, Verdict
from games.trust.actions.looking_back import look_over_dailies
from games.trust.difficulties import trials_in
from games.trust.findings import Finding, Kind, Showing, is_good, judge
from games.trust.impossible import impossible_play
from games.trust.models import Hold
from games.trust.queries import beat_a_run_in_its_browser, check_on_offer, is_vouched_for
from games.trust.reasons import Reason
from games.trust.signals import run_held, run_released

INVITATION = Reason("invitation", {}).stored
EVENT_INVITATION = Reason("event_invitation", {}).stored


def hold_if_suspect(run: Run) -> None:
    """Call in the transaction that ends a counting run, before its player's standings refresh."""
    if not settings.FEWEST_HOLD_SUSPECT_RUNS or run.phase != Phase.FINISHED or run.verdict:
        return
    trials = trials_in(run)
    finding = judge(trials)
    if finding.kind is Kind.HOLD:
        _store(run, finding)
        _set_verdict(run, Verdict.HELD, finding.reasons[0].stored, run_held)
        return
    good = is_good(trials)
    if good and beat_a_run_in_its_browser(run):
        finding = judge(trials, is_repeat=True)
    if finding.kind is Kind.CONFIRM and not is_vouched_for(run, finding.showing):
        _store(run, finding)
        _set_verdict(run, Verdict.HELD, EVENT_INVITATION if run.event_id else INVITATION)
    elif good:
        look_over_dailies.enqueue(run.pk)


def mark_if_impossible(racing: Run) -> None:
    """A race shows who played at an impossible pace, and its result stands all the same."""
    trials = [] if racing.verdict else trials_in(racing)
    # A race's puzzles are not rated ahead, and a program's first few usually give it away.
    for count in (8, 24, len(trials)):
        if reasons := impossible_play(trials[:count]):
            _set_verdict(racing, Verdict.HELD, reasons[0].stored, run_held)
            return


def release(run: Run, reason: str) -> None:
    """Clear a held run. The caller then refreshes its player's standings."""
    _set_verdict(run, Verdict.CLEARED, reason, run_released)


def release_vouched_runs(player: Player) -> None:
    """For a moderator's vouching, and a guest's run that joins an account which has shown more."""
    waiting = Hold.objects.filter(run__player=player, run__verdict=Verdict.HELD)
    for hold in waiting.filter(finding=Kind.CONFIRM).select_related("run"):
        showing = Showing(hold.level, hold.hardest_par)
        if player.is_vouched_for:
            release(hold.run, Reason("vouched", {}).stored)
        elif check_on_offer(hold.run) and is_vouched_for(hold.run, showing):
            release(hold.run, Reason("shown_before", {}).stored)


def _store(run: Run, finding: Finding) -> None:
    fields = {"finding": finding.kind, "reasons": finding.reasons, **finding.showing._asdict()}
    Hold.objects.bulk_create([Hold(run=run, **fields)], ignore_conflicts=True)


def _set_verdict(run: Run, verdict: Verdict, reason: str, signal: Signal | None = None) -> None:
    before = {"verdict": run.verdict, "verdict_reason": run.verdict_reason}
    run.verdict, run.verdict_reason = verdict, reason
    run.save(update_fields=["verdict", "verdict_reason"])
    if signal:
        signal.send(Run, run=run, before=before)
