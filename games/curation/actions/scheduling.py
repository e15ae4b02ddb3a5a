"""Giving coming days curated sets. Each change first locks its day with `_claim`."""

from collections.abc import Sequence
from datetime import MAXYEAR, date

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.curation.actions.previews import unrank_previewers
from games.curation.models import Draft
from games.curation.puzzles import proved_set
from games.curation.versions import require_day_unchanged, require_set_unchanged
from games.dailies.actions.days import give_set, set_times
from games.dailies.actions.sets import new_seed
from games.dailies.models import LOCK_MARGIN, Day, PuzzleSet
from games.engine.rules import rules_for
from games.errors import BadInputError, ConflictError, NotFoundError
from games.infra.text import normal_line
from solvers.puzzle import PuzzleJson


def lock_draft(draft: Draft, seen: object = None) -> Draft:
    """The draft as it is stored, held until the transaction ends, if it is the revision `seen`."""
    stored = Draft.objects.select_for_update().filter(pk=draft.pk).first()
    if stored is None:
        raise NotFoundError(_("That set has been deleted."))
    require_set_unchanged(stored, seen)
    return stored


@transaction.atomic
def schedule(
    draft: Draft,
    on: date,
    *,
    replace: bool = False,
    padding: Sequence[PuzzleJson] = (),
    seen: str | None = None,
) -> Day:
    """Make the draft, as it is now stored, that date's set. The padding is that date's alone.

    `seen` is the version of the day that the curator agreed to replace.
    """
    stored = lock_draft(draft)
    puzzles = proved_set(rules_for(stored.game), [*stored.puzzles, *padding])
    day = _claim(stored.game, on)
    replaced = day.puzzle_set if day.pk else None
    if replaced is None or replaced.draft_id != stored.pk:
        _require_no_secret_event(stored)
    if replaced and replaced.curated and replaced.draft_id != stored.pk:
        if not replace:
            message = f"{on} already has the curated set “{replaced.draft}”."
            raise ConflictError(message, "day_taken")
        require_day_unchanged(day, seen)
    _give(day, stored, puzzles)
    if replaced:
        replaced.delete()
    return day


@transaction.atomic
def schedule_puzzles(
    game: str, puzzles: Sequence[PuzzleJson], on: date, title: str = "", *, replace: bool = False
) -> Day:
    """Store the puzzles as a new set and schedule it, or do neither."""
    draft = Draft.objects.create(game=game, title=normal_line(title), puzzles=list(puzzles))
    return schedule(draft, on, replace=replace)


@transaction.atomic
def unschedule(game: str, on: date, seen: str | None = None) -> None:
    """Give a date back to the generator, which builds its set when it is needed."""
    day = _claim(game, on)
    if not day.pk or not day.puzzle_set.curated:
        raise ConflictError(f"{on} has no curated set.")
    require_day_unchanged(day, seen)
    puzzle_set = day.puzzle_set
    day.delete()
    puzzle_set.delete()


def _require_no_secret_event(draft: Draft) -> None:
    if event := draft.events().filter(closes_at__gt=timezone.now()).first():
        message = f"The event “{event}” keeps this set secret, and a day would give it away."
        raise ConflictError(message, "secret_set")


def _claim(game: str, on: date) -> Day:
    """The day, held until the transaction ends, provided that it has not opened."""
    if on <= timezone.localdate():
        raise _locked(on)
    if on.year == MAXYEAR:
        raise BadInputError(f"{on} is too far ahead.")
    stored = Day.objects.filter(game=game, date=on)
    if stored.filter(opens_at__gt=timezone.now() + LOCK_MARGIN).update(opens_at=F("opens_at")):
        return stored.select_related("puzzle_set").get()
    day = stored.first() or Day(game=game, date=on)
    if day.pk:
        raise _locked(on) if day.locked else _changed(on)
    set_times(day)
    if day.locked:
        raise _locked(on)
    return day


def _give(day: Day, draft: Draft, puzzles: list[PuzzleJson]) -> None:
    puzzle_set = PuzzleSet(
        game=draft.game, title=draft.title, seed=new_seed(), puzzles=puzzles, draft=draft
    )
    try:
        give_set(day, puzzle_set)
    except IntegrityError as error:
        raise _changed(day.date) from error
    unrank_previewers(day)


def _locked(on: date) -> ConflictError:
    return ConflictError(f"{on} is locked: only a day that has not opened can change.", "locked")


def _changed(on: date) -> ConflictError:
    return ConflictError(f"{on} was given a set at this very moment. Try again.")
