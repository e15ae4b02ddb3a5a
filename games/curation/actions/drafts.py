"""Saved sets. An edit reaches the coming days that the set is scheduled on, or fails whole."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.curation.actions.previews import lock_league, record_draft_preview
from games.curation.actions.scheduling import lock_draft, schedule
from games.curation.changes import CHANGES_KEPT, change_between
from games.curation.limits import MOST_IN_A_LEAGUE, MOST_OF_AN_OWNER
from games.curation.models import Draft
from games.curation.puzzles import padded, padding_that_fits, size_rule
from games.curation.queries import is_short, owned_drafts, raceable_drafts
from games.curation.versions import require_set_unchanged
from games.dailies.actions.sets import new_seed
from games.dailies.models import Purpose, PuzzleSet
from games.engine.rules import rules_for
from games.errors import BadInputError, ConflictError, NotAllowedError
from games.infra.language import isolate
from games.leagues.models import League
from games.runs.actions.starting import create_run
from games.runs.models import Mode, Run
from games.staff.rights import FactorNeededError, has_staff_rights
from solvers.puzzle import PuzzleJson


@transaction.atomic
def create_drafts(
    curator: Player,
    game: str,
    title: str,
    puzzles: Sequence[PuzzleJson],
    league: League | None = None,
) -> list[Draft]:
    """A set of the puzzles, or as many sets as it takes to hold them."""
    size = rules_for(game).set_sizes[-1]
    firsts = range(0, max(len(puzzles), 1), size)
    if league:
        Player.objects.lock(curator.pk)
        lock_league(league.pk)
        require_room(curator, league, len(firsts))
    drafts = []
    for first in firsts:
        numbered = f"{title[:55]} {first // size + 1}" if title and len(puzzles) > size else title
        part = list(puzzles[first : first + size])
        drafts.append(Draft.objects.create(game=game, title=numbered, puzzles=part, league=league))
        record_draft_preview(curator, drafts[-1])
    return drafts


def require_room(owner: Player, league: League, wanted: int = 1) -> None:
    """Refuse so many more sets if the league, or its owner, may not keep them."""
    in_league = ngettext(
        "A league keeps %(count)s set at most.",
        "A league keeps %(count)s sets at most.",
        MOST_IN_A_LEAGUE,
    )
    of_owner = ngettext(
        "Between them, the leagues that you own keep %(count)s set at most.",
        "Between them, the leagues that you own keep %(count)s sets at most.",
        MOST_OF_AN_OWNER,
    )
    for rule, kept, most in (
        (in_league, league.drafts.count(), MOST_IN_A_LEAGUE),
        (of_owner, owned_drafts(owner).count(), MOST_OF_AN_OWNER),
    ):
        if (excess := kept + wanted - most) > 0:
            # Translators: count is a number of sets.
            advice = ngettext(
                "Delete %(count)s to make room: "
                "an event keeps its puzzles when its set is deleted.",
                "Delete %(count)s to make room: "
                "an event keeps its puzzles when its set is deleted.",
                excess,
            )
            sentences = (rule % {"count": most}, advice % {"count": excess})
            raise ConflictError(" ".join(sentences), "too_many_sets")


@transaction.atomic
def revise(draft: Draft, puzzles: Sequence[PuzzleJson], title: str | None = None) -> None:
    """Replace what the draft holds, unless it has changed since `draft.revision`."""
    rules = rules_for(draft.game)
    if len(puzzles) > (most := rules.set_sizes[-1]):
        if not draft.league_id:
            raise BadInputError(f"{size_rule(rules)}, so this set is full.")
        message = ngettext(
            "A set has %(count)s puzzle at most, so this set is full.",
            "A set has %(count)s puzzles at most, so this set is full.",
            most,
        )
        raise BadInputError(message % {"count": most})
    stored = lock_draft(draft, draft.revision)
    before, puzzles = stored.puzzles, list(puzzles)
    title = draft.title if title is None else title
    change = change_between(before, puzzles, stored.changes)
    if puzzles == before and title != stored.title:
        change = {"kind": "renamed", "title": title}
    stored.puzzles, stored.title = puzzles, title
    stored.revision += 1
    stored.changes = [*stored.changes, change][-CHANGES_KEPT:]
    stored.save()
    days = list(draft.days().select_related("puzzle_set"))
    if opened := [day for day in days if day.locked]:
        raise ConflictError(
            f"This set is locked, because {opened[0].date} has opened. Edit a copy.", "locked"
        )
    if days and len(puzzles) not in rules.set_sizes:
        raise BadInputError(f"{size_rule(rules)}. Unschedule this set first.")
    for day in days:
        padding = day.puzzle_set.puzzles[len(before) :]
        schedule(draft, day.date, padding=padding_that_fits(rules, puzzles, padding))
    draft.refresh_from_db()


def schedule_drafts(
    plan: Sequence[tuple[Draft, date]],
    *,
    pad: bool,
    replace: bool,
    sets_seen: Mapping[str, str] | None = None,
    days_seen: Mapping[str, str] | None = None,
) -> None:
    """Schedule each draft on its date: all of them, or none.

    Padding joins a set, unless the set has other dates, which must keep what they were given.
    The versions that the curator saw are by the set's id and by date.
    """
    drafts = sorted({draft for draft, _on in plan}, key=lambda draft: draft.pk)
    # Generating takes a moment, which is not to be spent inside a transaction.
    padding = {
        draft: padded(rules_for(draft.game), draft.puzzles)[len(draft.puzzles) :]
        for draft in drafts
        if pad and is_short(draft)
    }
    with transaction.atomic():
        for draft in drafts:
            lock_draft(draft, _version(sets_seen, draft.pk))
            dates = [on for each, on in plan if each == draft]
            if draft in padding and not draft.days().exclude(date__in=dates).exists():
                revise(draft, [*draft.puzzles, *padding.pop(draft)])
        for draft, on in plan:
            seen = _version(days_seen, on)
            try:
                schedule(draft, on, replace=replace, padding=padding.get(draft, ()), seen=seen)
            except BadInputError as error:
                raise BadInputError(f"“{draft}” cannot be scheduled. {error.message}") from error


def _version(seen: Mapping[str, str] | None, key: object) -> str | None:
    return None if seen is None else seen.get(str(key), "")


def start_test(curator: Player, draft: Draft, offset: int = 0) -> Run:
    """An unranked run on a copy of the draft that never becomes public."""
    if not 0 <= offset < len(draft.puzzles):
        raise BadInputError(_("There is no puzzle there to play."))
    with transaction.atomic():
        record_draft_preview(curator, draft)
        return create_run(curator, _copy(draft, Purpose.DRAFT), Mode.TEST, offset=offset)


@transaction.atomic
def copy_for_race(host: Player, game: str, draft_id: int) -> PuzzleSet:
    """A copy of a draft that the host may race. Only the copy becomes public with the race."""
    own = owned_drafts(host).filter(game=game, pk=draft_id).first()
    if not (own or host.is_staff):
        raise NotAllowedError(
            _("Only curators, and the owners of its league, may race a saved set.")
        )
    if not (own or has_staff_rights(host)):
        raise FactorNeededError
    lock_league(own.league_id if own else None)
    draft = next((each for each in raceable_drafts(game, host) if each.pk == draft_id), None)
    if draft is None and own:
        if not own.puzzles:
            message = _("“%(title)s” has no puzzles yet.")
            raise ConflictError(message % {"title": isolate(own)}, "empty_set")
        message = _(
            "An event keeps the puzzles of “%(title)s” secret, so race it once that has closed."
        )
        raise ConflictError(message % {"title": isolate(own)}, "secret_set")
    if draft is None:
        # Translators: field is the name of a field of the API, and game is such as "tower".
        message = _(
            "%(field)s: That is not a whole, unscheduled %(game)s set that you have opened."
        )
        raise BadInputError(message % {"field": "set", "game": game})
    record_draft_preview(host, draft)
    return _copy(draft, Purpose.RACE)


def _copy(draft: Draft, purpose: Purpose) -> PuzzleSet:
    return PuzzleSet.objects.create(
        game=draft.game,
        purpose=purpose,
        # A copy that is raced becomes public, and what a league calls its set stays inside it.
        title="" if draft.league_id else draft.title,
        seed=new_seed(),
        puzzles=draft.puzzles,
        draft=draft,
    )


@transaction.atomic
def delete_draft(draft: Draft, seen: str | None = None) -> None:
    if stored := Draft.objects.select_for_update().filter(pk=draft.pk).first():
        require_set_unchanged(stored, seen)
    if day := draft.days().first():
        raise ConflictError(f"“{draft}” is the set of {day.date}, so it cannot be deleted.")
    draft.delete()
