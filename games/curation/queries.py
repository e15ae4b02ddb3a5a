from django.utils import timezone

from games.accounts.models import Player
from games.curation.models import Draft, StaffPreview
from games.curation.secret_sets import SecretSet, pars_of
from games.dailies.models import Contest, PuzzleSet, SetAccess
from games.engine.rules import rules_for
from games.runs.models import Mode, Run


def raceable_drafts(game: str, player: Player | None) -> list[Draft]:
    """The whole saved sets that a curator has opened.

    A race makes its puzzles public, so a set that a day still keeps secret is left out, and so
    is any copy of one.
    """
    if not (player and player.is_staff and player.has_perm("games.view_draft")):
        return []
    secret_sets = PuzzleSet.objects.filter(game=game, day__closes_at__gt=timezone.now())
    scheduled = {puzzle_set.draft_id for puzzle_set in secret_sets}
    secrets = [SecretSet(puzzle_set) for puzzle_set in secret_sets]

    def is_raceable(draft: Draft) -> bool:
        if draft.pk in scheduled or len(draft.puzzles) not in rules_for(game).set_sizes:
            return False
        known = pars_of(draft.puzzles)
        return not any(secret.is_given_away_by(known) for secret in secrets)

    previews = StaffPreview.objects.filter(player=player)
    opened = Draft.objects.filter(game=game, pk__in=previews.values("draft"))
    return list(filter(is_raceable, opened.order_by("-updated_at")))


def is_short(draft: Draft) -> bool:
    return len(draft.puzzles) < rules_for(draft.game).set_sizes[-1]


def is_locked(draft: Draft) -> bool:
    return any(day.locked for day in draft.days())


def has_seen(player: Player, secret: Draft | Contest) -> bool:
    if isinstance(secret, Draft):
        return StaffPreview.objects.filter(draft=secret, player=player).exists()
    return SetAccess.objects.filter(player=player, puzzle_set=secret.puzzle_set_id).exists()


def test_play_origin(run: Run) -> Draft | None:
    """The set that the run is a test play of, unless that has been deleted."""
    return run.puzzle_set.draft if run.mode == Mode.TEST else None
