"""Curators' sets. An edit reaches the coming days that the set is scheduled on, or fails whole."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.accounts.models import Player
from games.curation.actions.previews import record_draft_preview
from games.curation.actions.scheduling import schedule
from games.curation.models import Draft
from games.curation.puzzles import padded, size_rule
from games.curation.queries import is_locked, is_short, raceable_drafts
from games.dailies.actions.sets import new_seed
from games.dailies.models import Purpose, PuzzleSet
from games.engine.rules import rules_for
from games.errors import BadInputError, ConflictError, NotAllowedError
from games.runs.actions.starting import create_run
from games.runs.models import Mode, Run
from solvers.puzzle import PuzzleJson


@transaction.atomic
def create_drafts(
    curator: Player, game: str, title: str, puzzles: Sequence[PuzzleJson]
) -> list[Draft]:
    """A set of the puzzles, or as many sets as it takes to hold them."""
    size = rules_for(game).set_sizes[-1]
    drafts = []
    for first in range(0, max(len(puzzles), 1), size):
        numbered = f"{title[:55]} {first // size + 1}" if title and len(puzzles) > size else title
        part = list(puzzles[first : first + size])
        drafts.append(Draft.objects.create(game=game, title=numbered, puzzles=part))
        record_draft_preview(curator, drafts[-1])
    return drafts


@transaction.atomic
def revise(draft: Draft, puzzles: Sequence[PuzzleJson], title: str | None = None) -> None:
    """Replace what the draft holds, unless it has changed since `draft.revision`."""
    rules = rules_for(draft.game)
    if len(puzzles) > rules.set_sizes[-1]:
        raise BadInputError(f"{size_rule(rules)}, so this set is full.")
    unchanged = Draft.objects.filter(pk=draft.pk, revision=draft.revision)
    if not unchanged.update(
        puzzles=list(puzzles),
        title=draft.title if title is None else title,
        revision=F("revision") + 1,
        updated_at=timezone.now(),
    ):
        raise ConflictError("The set has changed since that page was loaded. Nothing was saved.")
    days = list(draft.days())
    if opened := [day for day in days if day.locked]:
        raise ConflictError(
            f"This set is locked, because {opened[0].date} has opened. Edit a copy.", "locked"
        )
    if days and len(puzzles) not in rules.set_sizes:
        raise BadInputError(f"{size_rule(rules)}. Unschedule this set first.")
    for day in days:
        schedule(draft, day.date)
    draft.refresh_from_db()


def schedule_drafts(plan: Sequence[tuple[Draft, date]], *, pad: bool, replace: bool) -> None:
    """Schedule each draft on its date: all of them, or none."""
    # Generating takes a moment, which is not to be spent inside a transaction.
    padding = {
        draft: padded(rules_for(draft.game), draft.puzzles)
        for draft in {draft for draft, _ in plan}
        if pad and is_short(draft) and not is_locked(draft)
    }
    with transaction.atomic():
        for draft, puzzles in padding.items():
            revise(draft, puzzles)
        for draft, on in plan:
            try:
                schedule(draft, on, replace=replace)
            except BadInputError as error:
                raise BadInputError(f"“{draft}” cannot be scheduled. {error.message}") from error


def start_test(curator: Player, draft: Draft, offset: int = 0) -> Run:
    """An unranked run on a copy of the draft that never becomes public."""
    if not 0 <= offset < len(draft.puzzles):
        raise BadInputError("There is no puzzle there to play.")
    with transaction.atomic():
        record_draft_preview(curator, draft)
        return create_run(curator, _copy(draft, Purpose.DRAFT), Mode.TEST, offset=offset)


@transaction.atomic
def copy_for_race(host: Player, game: str, draft_id: int) -> PuzzleSet:
    """A copy of a draft that the host may race. Only the copy becomes public with the race."""
    if not host.is_staff:
        raise NotAllowedError("Only staff may race a saved set.")
    draft = next((each for each in raceable_drafts(game, host) if each.pk == draft_id), None)
    if draft is None:
        raise BadInputError(
            f"set: That is not a whole, unscheduled {game} set that you have opened."
        )
    record_draft_preview(host, draft)
    return _copy(draft, Purpose.RACE)


def _copy(draft: Draft, purpose: Purpose) -> PuzzleSet:
    return PuzzleSet.objects.create(
        game=draft.game,
        purpose=purpose,
        title=draft.title,
        seed=new_seed(),
        puzzles=draft.puzzles,
        draft=draft,
    )


@transaction.atomic
def delete_draft(draft: Draft) -> None:
    Draft.objects.select_for_update().filter(pk=draft.pk).first()
    if day := draft.days().first():
        raise ConflictError(f"“{draft}” is the set of {day.date}, so it cannot be deleted.")
    draft.delete()
