"""Records the secret puzzles that staff are shown, and unranks them on the days that use those.

A preview remembers the puzzles themselves, so it follows them through any copy, export or import.
"""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.curation.models import Draft, StaffPreview
from games.curation.queries import has_seen
from games.curation.secret_sets import SecretSet, pars_of
from games.dailies.models import Day, Event, SetAccess
from games.leaderboards.actions.standings import refresh_standings
from solvers.puzzle import PuzzleJson


@transaction.atomic
def record_draft_preview(player: Player, draft: Draft) -> None:
    # Locked, so that a preview and a scheduling at the same moment cannot miss each other.
    Draft.objects.select_for_update().filter(pk=draft.pk).first()
    preview = StaffPreview.objects.filter(player=player, draft=draft).first()
    preview = preview or StaffPreview(player=player, game=draft.game, draft=draft)
    preview.subject = f"Set {draft.pk}: {draft}"
    _record(preview, draft.puzzles)


@transaction.atomic
def record_day_preview(player: Player, day: Day | Event, subject: str) -> None:
    """Record that the player is being shown a secret day's puzzles, or moves on them."""
    preview = StaffPreview.objects.filter(player=player, game=day.game, subject=subject).first()
    _record(
        preview or StaffPreview(player=player, game=day.game, subject=subject),
        day.puzzle_set.puzzles,
    )
    record_set_seen(player, day)


@transaction.atomic
def record_puzzles_preview(
    player: Player, game: str, puzzles: Sequence[PuzzleJson], subject: str
) -> None:
    _record(StaffPreview(player=player, game=game, subject=subject), puzzles)


def unrank_previewers(day: Day | Event) -> None:
    """Call when a day or an event is given a curated set."""
    secret = SecretSet(day.puzzle_set)
    for preview in StaffPreview.objects.filter(game=day.game).select_related("player").iterator():
        if _covers(preview, day, secret):
            record_set_seen(preview.player, day)


def _record(preview: StaffPreview, puzzles: Iterable[PuzzleJson]) -> None:
    preview.pars = {**preview.pars, **pars_of(puzzles)}
    preview.last_at = timezone.now()
    preview.save()
    for contests in (Day.objects.all(), Event.objects.visible_to(preview.player)):
        secret = contests.filter(game=preview.game, closes_at__gt=preview.last_at)
        unseen = secret.exclude(puzzle_set__accesses__player=preview.player)
        for day in unseen.select_related("puzzle_set"):
            if _covers(preview, day, SecretSet(day.puzzle_set)):
                record_set_seen(preview.player, day)


def _covers(preview: StaffPreview, day: Day | Event, secret: SecretSet) -> bool:
    same_draft = preview.draft_id is not None and preview.draft_id == day.puzzle_set.draft_id
    return same_draft or secret.is_given_away_by(preview.pars)


def record_set_seen(player: Player, day: Day | Event) -> None:
    """A run of theirs that ends from now on is unranked."""
    if has_seen(player, day):
        return
    SetAccess.objects.create(player=player, puzzle_set=day.puzzle_set)
    if day.opened:
        refresh_standings(player, day.game, day)
