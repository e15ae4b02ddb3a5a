from typing import Any

from django.dispatch import receiver

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import (
    data_wanted,
    player_deleted,
    players_merged,
)
from games.leagues.actions import leave_all_leagues


@receiver(players_merged)
def hand_over_memberships(guest: Player, account: Player, **_: Any) -> None:
    hand_over(guest.memberships.all(), account)
    hand_over(guest.league_removals.all(), account)


@receiver(player_deleted)
def leave_leagues(player: Player, **_: Any) -> None:
    leave_all_leagues(player)


@receiver(data_wanted)
def export_leagues(player: Player, **_: Any) -> Sections:
    return {
        "leagues": section(player.memberships.all(), "league__name", "joined_at"),
        "league_removals": section(player.league_removals.all(), "league__name", "removed_at"),
    }
