"""Records the secret puzzles that people are shown, and unranks them wherever those are played.

A preview remembers the puzzles themselves, so it follows them through any copy, export or import.
One of a league's sets counts only in leagues' events.
"""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.curation.models import Draft, StaffPreview
from games.curation.queries import has_seen, secret_contests
from games.curation.secret_sets import ContestSecret, league_of, pars_of
from games.dailies.models import Day, Event, SetAccess
from games.errors import NotFoundError
from games.leaderboards.actions.standings import refresh_standings
from games.leagues.models import League, Membership
from solvers.puzzle import PuzzleJson


def lock_league(league_id: str | None) -> None:
    """Wait for any event that is being made there. The site's sets have no league to lock."""
    if league_id and not League.objects.select_for_update().filter(pk=league_id).first():
        raise NotFoundError(_("This league has just been deleted."))


@transaction.atomic
def record_draft_preview(player: Player, draft: Draft) -> None:
    # Locked, so that a preview and a scheduling at the same moment cannot miss each other.
    lock_league(draft.league_id)
    Draft.objects.select_for_update().filter(pk=draft.pk).first()
    preview = StaffPreview.objects.filter(player=player, draft=draft).first() or StaffPreview(
        player=player, game=draft.game, draft=draft, league_id=draft.league_id
    )
    preview.subject = f"Set {draft.pk}: {draft.english_name}"
    _record(preview, draft.puzzles)


@transaction.atomic
def record_day_preview(player: Player, day: Day | Event, subject: str) -> None:
    """Record that the player is being shown a secret day's puzzles, or moves on them."""
    logged = StaffPreview.objects.filter(player=player, game=day.game, league=None)
    _record(
        logged.filter(subject=subject).first()
        or StaffPreview(player=player, game=day.game, subject=subject),
        day.puzzle_set.puzzles,
    )
    record_set_seen(player, day)


@transaction.atomic
def record_puzzles_preview(
    player: Player,
    game: str,
    puzzles: Sequence[PuzzleJson],
    subject: str,
    league: League | None = None,
) -> None:
    lock_league(league.pk if league else None)
    _record(StaffPreview(player=player, game=game, subject=subject, league=league), puzzles)


@transaction.atomic
def unrank_previewers(day: Day | Event) -> None:
    """Call when a day or an event is given a curated set."""
    if draft_id := day.puzzle_set.draft_id:
        Draft.objects.select_for_update().filter(pk=draft_id).first()
    if league_id := league_of(day):
        members = Membership.objects.filter(league=league_id).values("player")
        _unrank(StaffPreview.objects.filter(Q(league=league_id) | Q(player__in=members)), day)
    else:
        _unrank(StaffPreview.objects.filter(league=None), day)


def unrank_if_previewed(player: Player, event: Event) -> None:
    """Call before their run: they may have joined its league since the event was made."""
    if event.league_id:
        _unrank(StaffPreview.objects.filter(player=player), event)


def _unrank(previews: QuerySet[StaffPreview], day: Day | Event) -> None:
    secret = ContestSecret(day)
    for preview in previews.filter(game=day.game).select_related("player").iterator():
        if secret.is_given_away_by(preview.pars, preview.draft_id, preview.league_id):
            record_set_seen(preview.player, day)


def _record(preview: StaffPreview, puzzles: Iterable[PuzzleJson]) -> None:
    preview.pars = {**preview.pars, **pars_of(puzzles)}
    preview.last_at = timezone.now()
    preview.save()
    for day in secret_contests(preview.game, preview.player, of_site=not preview.league_id):
        if ContestSecret(day).is_given_away_by(preview.pars, preview.draft_id, preview.league_id):
            record_set_seen(preview.player, day)


@transaction.atomic
def record_set_seen(player: Player, day: Day | Event) -> None:
    """A run of theirs that ends from now on is unranked."""
    if has_seen(player, day):
        return
    SetAccess.objects.create(player=player, puzzle_set=day.puzzle_set)
    # Refreshing locks the player, which a caller that holds a league should seldom have to do.
    if day.runs.filter(player=player, counting=True).exists():
        refresh_standings(player, day.game, day)
