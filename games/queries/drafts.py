from django.utils import timezone

from games.models import Draft, Player, PuzzleSet
from games.overlap import Secret, pars_of
from games.rules import rules_for


def raceable_drafts(game: str, player: Player | None) -> list[Draft]:
    """The whole saved sets that a curator has opened.

    A race makes its puzzles public, so a set that a day still keeps secret is left out, and so
    is any copy of one.
    """
    if not (player and player.is_staff and player.has_perm("games.view_draft")):
        return []
    secret_sets = PuzzleSet.objects.filter(game=game, day__closes_at__gt=timezone.now())
    scheduled = {puzzle_set.draft_id for puzzle_set in secret_sets}
    secrets = [Secret(puzzle_set) for puzzle_set in secret_sets]

    def is_raceable(draft: Draft) -> bool:
        if draft.pk in scheduled or len(draft.puzzles) not in rules_for(game).set_sizes:
            return False
        known = pars_of(draft.puzzles)
        return not any(secret.is_given_away_by(known) for secret in secrets)

    opened = Draft.objects.filter(game=game, pk__in=player.looks.values("draft"))
    return list(filter(is_raceable, opened.order_by("-updated_at")))
