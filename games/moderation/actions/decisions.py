"""Moderators' decisions. Each is logged with who and why, and with what an undo puts back."""

from collections import defaultdict
from typing import Any, TypeAlias, TypeVar, cast

from django.db import transaction
from django.db.models import QuerySet

from games.accounts.actions.admins import lock_with_admins, require_another_admin
from games.accounts.actions.names import bar_former_name, force_rename, lift_bar, undo_forced_rename
from games.accounts.actions.passwords import reset_path
from games.accounts.actions.signing_out import disconnect
from games.accounts.models import BarredName, Player
from games.accounts.names import RENAMED_PREFIX
from games.accounts.signals import eligibility_changed
from games.dailies.models import Day, Event
from games.errors import BadInputError, ConflictError, NotAllowedError, NotFoundError
from games.infra.batching import batches
from games.infra.text import clean_title
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leaderboards.actions.standings import refresh_day, refresh_standings
from games.leaderboards.models import Entry
from games.leaderboards.scoring import private_board
from games.moderation.models import Decision, Measure, Report
from games.moderation.queries import version_of
from games.moderation.titles import Titled, answers_for, kind_of, title_of
from games.runs.models import Run, Verdict
from games.trust.actions.looking_back import weigh_fresh_play
from games.web.versions import require_unchanged

Subject: TypeAlias = Player | Run | Day | Report | Titled
S = TypeVar("S", bound=Subject)

_RUNS_A_STATEMENT = 500
_OWN_CASE = "Nobody judges their own case. Ask another moderator."
# A later decision of the same kind on the same subject must be undone first.
_KINDS = [
    {Measure.HOLD, Measure.CLEAR, Measure.REMOVE},
    {Measure.REMOVE_ALL},
    {Measure.VOUCH},
    {Measure.BAN, Measure.UNBAN},
    {Measure.RENAME},
    {Measure.RETITLE},
    {Measure.VOID, Measure.VOID_EVENT},
    {Measure.DISMISS},
]


@transaction.atomic
def clear_run(moderator: Player, run: Run, reason: str, seen: str | None = None) -> Decision:
    return _judge(
        moderator, _lock_run(moderator, run, seen), Measure.CLEAR, Verdict.CLEARED, reason
    )


@transaction.atomic
def remove_run(moderator: Player, run: Run, reason: str, seen: str | None = None) -> Decision:
    return _judge(
        moderator, _lock_run(moderator, run, seen), Measure.REMOVE, Verdict.REMOVED, reason
    )


@transaction.atomic
def remove_all_runs(moderator: Player, player: Player, reason: str) -> Decision:
    player = _lock_subject(moderator, player)
    runs = player.runs.exclude(ended_at=None).exclude(verdict=Verdict.REMOVED)
    verdicts = {pk: rest for pk, *rest in runs.values_list("pk", "verdict", "verdict_reason")}
    if not verdicts:
        raise ConflictError(f"{player} has no run to remove.")
    decision = _log(moderator, Measure.REMOVE_ALL, player, reason, before={"runs": verdicts})
    _set_verdicts(player, list(verdicts), Verdict.REMOVED, decision.reason)
    _follow_verdicts(player)
    return close_reports(decision, player.reports.exclude(run=None))


@transaction.atomic
def vouch(moderator: Player, player: Player, reason: str) -> Decision:
    """For a player who cannot take checks. Their runs that wait for one are cleared."""
    player = _lock_subject(moderator, player)
    if player.is_vouched_for:
        raise ConflictError(f"{player} is vouched for already.")
    return _decide(moderator, Measure.VOUCH, player, reason, is_vouched_for=True)


@transaction.atomic
def ban(moderator: Player, player: Player, reason: str) -> Decision:
    lock_with_admins(player)
    player = _lock_subject(moderator, player)
    if player.is_banned:
        raise ConflictError(f"{player} is banned already.")
    require_another_admin(player)
    decision = _decide(moderator, Measure.BAN, player, reason, is_banned=True)
    return close_reports(decision, player.reports.all())


@transaction.atomic
def unban(moderator: Player, player: Player, reason: str) -> Decision:
    player = _lock_subject(moderator, player)
    if not player.is_banned:
        raise ConflictError(f"{player} is not banned.")
    return _decide(moderator, Measure.UNBAN, player, reason, is_banned=False)


@transaction.atomic
def rename(moderator: Player, player: Player, reason: str, seen: str | None = None) -> Decision:
    player = _lock_subject(moderator, player)
    require_unchanged(seen, version_of(player), f"{seen} is now called {player.name}.")
    if player.is_guest:
        raise ConflictError("A guest has not chosen a name.")
    decision = _log(moderator, Measure.RENAME, player, reason, before={"name": player.name})
    barred = force_rename(player)
    return close_reports(decision, player.reports.filter(run=None, name=barred.name))


@transaction.atomic
def bar_reported_name(moderator: Player, report: Report, reason: str) -> Decision:
    """For a name that its player gave up before the decision. The one they have now stays."""
    if report.player is None:
        raise BadInputError("That report is of a title, which is replaced and not barred.")
    player = _lock_subject(moderator, report.player)
    bar_former_name(player, report.name)
    decision = _log(moderator, Measure.BAR, player, reason, before={"name": report.name})
    return close_reports(decision, player.reports.filter(run=None, name=report.name))


@transaction.atomic
def unbar(moderator: Player, barred: BarredName, reason: str) -> Decision:
    player = _lock_subject(moderator, barred.player)
    lift_bar(player, barred.name)
    return _log(moderator, Measure.UNBAR, player, reason, before={"name": barred.name})


@transaction.atomic
def retitle(
    moderator: Player, titled: Titled, reason: str, title: str, seen: str | None = None
) -> Decision:
    titled = _lock_subject(moderator, titled)
    kind, old = kind_of(titled), title_of(titled)
    require_unchanged(seen, old, f"“{seen}” is now called “{old}”.")
    title = clean_title(title, kind.longest, "A title", "bad_title")
    if title == old:
        raise BadInputError("That is the title which it has now.")
    before = {"name": old, "replaced_by": title}
    decision = _log(moderator, Measure.RETITLE, titled, reason, before=before)
    _change(titled, {kind.field: title})
    return close_reports(decision, titled.reports.all())


def void_day(moderator: Player, day: Day | Event, reason: str) -> Decision:
    if isinstance(day, Day):
        measure, kind, name = Measure.VOID, "a day", str(day.date)
    else:
        measure, kind, name = Measure.VOID_EVENT, "an event", f"“{day}”"
    with transaction.atomic():
        day = _lock_subject(moderator, day)
        if not day.opened:
            raise ConflictError(f"Only {kind} that has opened can be voided.")
        if day.is_void:
            raise ConflictError(f"{name} is void already.")
        decision = _decide(moderator, measure, day, reason, is_void=True)
    refresh_day(day)
    return decision


def finish_voidings() -> int:
    """Refresh the days and events whose voiding or restoring was cut short, as by a restart."""
    voided: list[Day | Event] = [
        *Day.objects.filter(decisions__measure=Measure.VOID).distinct(),
        *Event.objects.filter(decisions__measure=Measure.VOID_EVENT).distinct(),
    ]
    unfinished = [contest for contest in voided if not _rows_match_runs(contest)]
    for contest in unfinished:
        refresh_day(contest)
    return len(unfinished)


def _rows_match_runs(contest: Day | Event) -> bool:
    board = settled_day_leaderboard(contest).name
    ranking = (
        0 if contest.is_void else contest.runs.eligible().filter(player__is_guest=False).count()
    )
    return Entry.objects.filter(board__in=[board, private_board(board)]).count() == ranking


@transaction.atomic
def dismiss_report(moderator: Player, report: Report, reason: str) -> Decision:
    report = _lock_subject(moderator, report)
    if not report.is_open:
        raise ConflictError("That report is closed already.")
    return _decide(moderator, Measure.DISMISS, report, reason, is_open=False)


@transaction.atomic
def issue_reset_path(admin: Player, player: Player, reason: str) -> str:
    _log(admin, Measure.RESET, player, reason)
    return reset_path(player)


def undo(moderator: Player, decision: Decision, reason: str) -> Decision:
    subject: Any = decision.subject
    with transaction.atomic():
        subject = _lock_subject(moderator, subject)
        if obstacle := undo_obstacle(decision):
            raise ConflictError(obstacle)
        line = _log(moderator, Measure.UNDO, subject, reason, undoes=decision)
        if decision.measure == Measure.RENAME:
            _give_name_back(subject, decision.before["name"])
        elif decision.measure == Measure.RETITLE:
            _give_title_back(subject, decision)
        elif decision.measure == Measure.REMOVE_ALL:
            _give_runs_back(subject, decision)
        else:
            _change(subject, decision.before)
        decision.closed_reports.update(is_open=True)
    if decision.measure in (Measure.VOID, Measure.VOID_EVENT):
        refresh_day(subject)
    return line


def undo_obstacle(decision: Decision) -> str | None:
    if decision.measure == Measure.BAR:
        return "To reverse this, lift the bar on the player's page."
    kind = next((kind for kind in _KINDS if decision.measure in kind), None)
    if kind is None:
        return "This line is only a record. To reverse an undo, take the decision again."
    if Decision.objects.filter(undoes=decision).exists():
        return "That has been undone already."
    later = decision.subject.decisions.filter(pk__gt=decision.pk, measure__in=kind, undone_by=None)
    if later.exists() or _went_with_all_runs(decision):
        return "A later decision stands on this one. Undo that first."
    return None


def _went_with_all_runs(decision: Decision) -> bool:
    """Whether the run that it was about has since been removed with all of its player's."""
    if decision.run is None:
        return False
    later = decision.run.player.decisions.filter(pk__gt=decision.pk, undone_by=None)
    removals = later.filter(measure=Measure.REMOVE_ALL)
    return any(decision.run_id in removal.before["runs"] for removal in removals)


def _give_runs_back(player: Player, removal: Decision) -> None:
    """A run that has been judged by itself since keeps that verdict."""
    later = Decision.objects.filter(run__player=player, pk__gt=removal.pk, undone_by=None)
    judged = set(later.exclude(measure=Measure.UNDO).values_list("run", flat=True))
    by_verdict = defaultdict(list)
    for pk, (verdict, reason) in removal.before["runs"].items():
        if pk not in judged:
            by_verdict[verdict, reason].append(pk)
    for (verdict, reason), run_ids in by_verdict.items():
        _set_verdicts(player, run_ids, verdict, reason)
    _follow_verdicts(player)


def _set_verdicts(player: Player, run_ids: list[str], verdict: str, reason: str) -> None:
    for batch in batches(run_ids, _RUNS_A_STATEMENT):
        player.runs.filter(pk__in=batch).update(verdict=verdict, verdict_reason=reason)


def _follow_verdicts(player: Player) -> None:
    """Their standings, and what their fresh play vouches for, rest on runs that stand."""
    for game in player.fresh_play.values_list("game", flat=True):
        weigh_fresh_play.enqueue(player.pk, game)
    refresh_standings(player)


def _give_name_back(player: Player, name: str) -> None:
    if not player.name.startswith(RENAMED_PREFIX):
        raise ConflictError(
            f"They have since chosen the name {player.name}, and keep it."
            f" To free {name}, lift its bar on their page."
        )
    undo_forced_rename(player, name)


def _give_title_back(titled: Titled, replacement: Decision) -> None:
    if title_of(titled) != replacement.before["replaced_by"]:
        raise ConflictError(f"It has since been called “{title_of(titled)}”, and keeps that title.")
    _change(titled, {kind_of(titled).field: replacement.before["name"]})


def _lock_run(moderator: Player, run: Run, seen: str | None) -> Run:
    run = _lock_subject(moderator, run)
    now = run.verdict or "without a verdict"
    require_unchanged(seen, version_of(run), f"That run has been judged meanwhile: it is {now}.")
    return run


def _judge(
    moderator: Player, run: Run, measure: Measure, verdict: Verdict, reason: str
) -> Decision:
    if run.ended_at is None:
        raise ConflictError("That run has not ended yet.")
    if run.verdict == verdict:
        raise ConflictError(f"That run is {verdict} already.")
    reason = reason.strip()
    decision = _decide(moderator, measure, run, reason, verdict=verdict, verdict_reason=reason)
    return close_reports(decision, run.reports.all())


def _lock_subject(moderator: Player, subject: S) -> S:
    """The subject as it is now, locked, if this moderator may judge it."""
    titled = subject.titled if isinstance(subject, Report) else subject
    if isinstance(titled, Titled):
        if answers_for(moderator, titled) and not moderator.is_superuser:
            raise NotAllowedError(_OWN_CASE)
    elif isinstance(subject, Player | Run | Report):
        # Every transaction locks a player before their runs, so that none can deadlock.
        player_id = subject.pk if isinstance(subject, Player) else subject.player_id
        player = Player.objects.lock(player_id) if player_id else None
        if player and player.deleted_at:
            raise NotFoundError("That has been deleted in the meantime.")
        if player == moderator and (isinstance(subject, Player) or not moderator.is_superuser):
            raise NotAllowedError(_OWN_CASE)
        if isinstance(subject, Player) and subject.is_staff and not moderator.is_superuser:
            raise NotAllowedError("Only an admin can act on a member of staff.")
    stored = type(subject).objects.select_for_update(no_key=True).filter(pk=subject.pk).first()
    if stored is None:
        raise NotFoundError("That has been deleted in the meantime.")
    return cast(S, stored)


def _decide(
    moderator: Player, measure: Measure, subject: Subject, reason: str, **values: Any
) -> Decision:
    before = {field: getattr(subject, field) for field in values}
    decision = _log(moderator, measure, subject, reason, before=before)
    _change(subject, values)
    return decision


def _log(
    moderator: Player, measure: Measure, subject: Subject, reason: str, **fields: Any
) -> Decision:
    if not reason.strip():
        raise BadInputError("Give a reason.")
    return subject.decisions.create(
        measure=measure,
        reason=reason.strip(),
        moderator=moderator,
        moderator_name=moderator.name,
        **fields,
    )


def _change(subject: Subject, values: dict[str, Any]) -> None:
    """Set the fields, and bring the player's standings and sockets in line."""
    if isinstance(subject, Player) and subject.is_banned and values.get("is_banned") is False:
        # No cookie from before a ban comes back with its end.
        values = {**values, "bans_lifted": subject.bans_lifted + 1}
    for field, value in values.items():
        setattr(subject, field, value)
    subject.save(update_fields=list(values))
    if isinstance(subject, Player):
        if subject.is_banned:
            disconnect(subject)
        eligibility_changed.send(Player, player=subject)
    elif isinstance(subject, Run) and subject.contest:
        refresh_standings(subject.player, subject.game, subject.contest)


def close_reports(decision: Decision, reports: QuerySet[Report]) -> Decision:
    """Close the reports that the decision answers."""
    answered = reports.filter(is_open=True)
    decision.closed_reports.set(answered)
    answered.update(is_open=False)
    return decision
