from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import (
    data_wanted,
    players_merged,
)
from games.curation.actions.drafts import copy_for_race
from games.curation.actions.previews import record_draft_preview, record_puzzles_preview
from games.curation.actions.tidying import remove_test_plays
from games.curation.models import StaffPreview
from games.dailies.models import PuzzleSet
from games.infra.signals import tidying
from games.leagues.queries import is_owner
from games.races.signals import racer_entered, saved_set_wanted


@receiver(saved_set_wanted)
def give_saved_set(host: Player, game: str, draft_id: int, **_: Any) -> PuzzleSet:
    return copy_for_race(host, game, draft_id)


@receiver(racer_entered)
def record_racer_preview(player: Player, puzzle_set: PuzzleSet, **_: Any) -> None:
    draft = puzzle_set.draft
    if draft and draft.league and not is_owner(draft.league, player):
        # They see these puzzles alone, so they rank if the set is given others for an event.
        record_puzzles_preview(player, draft.game, puzzle_set.puzzles, "A race", draft.league)
    elif draft and (draft.league or player.is_staff):
        record_draft_preview(player, draft)


@receiver(players_merged)
def hand_over_previews(guest: Player, account: Player, **_: Any) -> None:
    StaffPreview.objects.filter(player=guest).update(player=account)
    guest.set_accesses.update(player=account)


@receiver(data_wanted)
def export_previews(player: Player, **_: Any) -> Sections:
    previews = StaffPreview.objects.filter(player=player)
    return {
        "secret_sets_seen": section(player.set_accesses.all(), "puzzle_set__game", "at"),
        "secret_looks": section(previews, "subject", "first_at", "last_at"),
    }


@receiver(tidying)
def remove_old_test_plays(**_: Any) -> int:
    return remove_test_plays()
