"""What an owner does in the gradebook. The caller has checked that the player is one."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.curation.actions.previews import record_set_seen
from games.dailies.actions.days import today
from games.dailies.models import Day, Event
from games.errors import BadInputError, ConflictError, NotFoundError
from games.gradebook.book import Gradebook
from games.gradebook.models import Opening
from games.gradebook.queries import (
    columns_for,
    judging_obstacle,
    members_in_order,
    members_run,
    selected_contests,
)
from games.gradebook.selection import Selection
from games.gradebook.signals import owner_judged
from games.infra.language import number
from games.infra.text import normal_text
from games.leaderboards.actions.standings import refresh_standings
from games.leagues.models import League
from games.runs.actions.settling import settle_crowd
from games.runs.models import Run, Verdict
from games.web.versions import require_unchanged

MOST_MARKS = 30_000
"""Members times columns, in one answer."""
REASON_LENGTH = 500
VERDICTS = (Verdict.CLEARED, Verdict.REMOVED)


def contests_in(league: League, selection: Selection) -> list[Day | Event]:
    """They include today's dailies even if nobody has asked for those yet."""
    if selection.has_dailies and selection.daily_dates()[1] == timezone.localdate():
        for game in selection.games:
            today(game)
    return selected_contests(league, selection)


def settled_gradebook(league: League, owner: Player, contests: Sequence[Day | Event]) -> Gradebook:
    """The gradebook of those columns, in which every run that has fallen due has ended."""
    members = members_in_order(league)
    if len(members) * len(contests) > MOST_MARKS:
        raise BadInputError(_too_many_marks(len(members), len(contests)), "too_many_results")
    book = Gradebook(members, columns_for(owner, contests))
    for runs in book.runs():
        settle_crowd(runs)
    return book


@transaction.atomic
def open_early(event: Event, owner: Player) -> None:
    """Show the owner the event's puzzles and moves from now on, which is seeing its set."""
    if not event.opened:
        raise ConflictError(_("This event has not opened yet."), "event_not_open")
    Player.objects.lock(owner.pk)
    if not Event.objects.select_for_update(no_key=True).filter(pk=event.pk).first():
        raise NotFoundError(_("This event has just been deleted."))
    if not event.puzzle_set.is_public:
        Opening.objects.get_or_create(event=event, player=owner)
        record_set_seen(owner, event)


@transaction.atomic
def judge_run(
    event: Event, run: Run, owner: Player, verdict: str, reason: str, seen: str | None = None
) -> Run:
    """Clear or remove a held run, or change an owner's verdict. `seen` is the page's verdict."""
    reason = normal_text(reason)
    if verdict not in VERDICTS:
        raise BadInputError(_("A run is either cleared or removed."))
    if not 1 <= len(reason) <= REASON_LENGTH:
        message = ngettext(
            "Give a reason, of %(count)s character at most.",
            "Give a reason, of %(count)s characters at most.",
            REASON_LENGTH,
        )
        raise BadInputError(message % {"count": REASON_LENGTH})
    Player.objects.lock_all([owner.pk, run.player_id])
    run = members_run(event, run.pk)
    require_unchanged(seen, run.verdict, _judged_meanwhile(run.verdict))
    if obstacle := judging_obstacle(run, owner):
        raise obstacle
    if run.verdict == verdict:
        if verdict == Verdict.CLEARED:
            raise ConflictError(_("This run is cleared already."), "judged")
        raise ConflictError(_("This run is removed already."), "judged")
    before = {"verdict": run.verdict, "verdict_reason": run.verdict_reason}
    run.verdict, run.verdict_reason = verdict, reason
    run.save(update_fields=list(before))
    owner_judged.send(Run, run=run, owner=owner, before=before)
    open_early(event, owner)
    refresh_standings(run.player, run.game, event)
    return run


def _too_many_marks(members: int, contests: int) -> str:
    # Translators: members is a number with its noun, such as "30 members".
    message = ngettext(
        "That is %(count)s event or daily, and %(members)s can have %(most)s at a time."
        " Choose fewer dates.",
        "That is %(count)s events and dailies, and %(members)s can have %(most)s at a time."
        " Choose fewer dates.",
        contests,
    )
    return message % {
        "count": number(contests),
        "members": ngettext("%(count)s member", "%(count)s members", members) % {"count": members},
        "most": number(MOST_MARKS // members),
    }


def _judged_meanwhile(verdict: str) -> str:
    sentences: dict[str, str] = {
        Verdict.NONE: _("This run has been judged meanwhile: it is without a verdict."),
        Verdict.HELD: _("This run has been judged meanwhile: it is held."),
        Verdict.CLEARED: _("This run has been judged meanwhile: it is cleared."),
        Verdict.REMOVED: _("This run has been judged meanwhile: it is removed."),
    }
    return sentences[verdict]
