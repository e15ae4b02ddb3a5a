"""Staff's looks at secret puzzles, and the days that a look takes them off.

A look remembers the puzzles themselves, so it follows them through any copy, export or import.
"""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone

from games.actions.standings import refresh_standings
from games.models import Day, Draft, Look, Player, SetAccess
from games.overlap import Secret, pars_of
from solvers.puzzle import PuzzleJson


@transaction.atomic
def look_at_draft(player: Player, draft: Draft) -> None:
    # Locked, so that a look and a scheduling at the same moment cannot miss each other.
    Draft.objects.select_for_update().filter(pk=draft.pk).first()
    look = Look.objects.filter(player=player, draft=draft).first()
    look = look or Look(player=player, game=draft.game, draft=draft)
    look.subject = f"Set {draft.pk}: {draft}"
    _record(look, draft.puzzles)


@transaction.atomic
def look_at_day(player: Player, day: Day, subject: str) -> None:
    """Record that the player is being shown a secret day's puzzles, or moves on them."""
    look = Look.objects.filter(player=player, game=day.game, subject=subject).first()
    _record(look or Look(player=player, game=day.game, subject=subject), day.puzzle_set.puzzles)
    _take_off(player, day)


@transaction.atomic
def look_at_puzzles(player: Player, game: str, puzzles: Sequence[PuzzleJson], subject: str) -> None:
    _record(Look(player=player, game=game, subject=subject), puzzles)


def take_off_those_who_saw(day: Day) -> None:
    """Call when a day is given a curated set."""
    secret = Secret(day.puzzle_set)
    for look in Look.objects.filter(game=day.game).select_related("player").iterator():
        if _covers(look, day, secret):
            _take_off(look.player, day)


def has_seen(player: Player, secret: Draft | Day) -> bool:
    if isinstance(secret, Draft):
        return secret.looks.filter(player=player).exists()
    return SetAccess.objects.filter(player=player, puzzle_set=secret.puzzle_set_id).exists()


def _record(look: Look, puzzles: Iterable[PuzzleJson]) -> None:
    look.pars = {**look.pars, **pars_of(puzzles)}
    look.last_at = timezone.now()
    look.save()
    secret_days = Day.objects.filter(game=look.game, closes_at__gt=look.last_at)
    unseen = secret_days.exclude(puzzle_set__accesses__player=look.player)
    for day in unseen.select_related("puzzle_set"):
        if _covers(look, day, Secret(day.puzzle_set)):
            _take_off(look.player, day)


def _covers(look: Look, day: Day, secret: Secret) -> bool:
    same_draft = look.draft_id is not None and look.draft_id == day.puzzle_set.draft_id
    return same_draft or secret.is_given_away_by(look.pars)


def _take_off(player: Player, day: Day) -> None:
    if has_seen(player, day):
        return
    SetAccess.objects.create(player=player, puzzle_set=day.puzzle_set)
    if day.opened:
        refresh_standings(player, day.game, day.date)
