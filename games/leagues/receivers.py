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
    hand_over(guest.league_requests.all(), account)
    guest.co_owners_named.update(named_by=account)


@receiver(player_deleted)
def leave_leagues(player: Player, **_: Any) -> None:
    leave_all_leagues(player)


@receiver(data_wanted)
def export_leagues(player: Player, **_: Any) -> Sections:
    memberships, removals = player.memberships.all(), player.league_removals.all()
    return {
        "leagues": section(memberships, "league__name", "joined_at", "is_co_owner", "listed_name"),
        "league_removals": section(removals, "league__name", "removed_at", "listed_name"),
        "league_requests": section(player.league_requests.all(), "league__name", "asked_at"),
        "co_owners_named": section(player.co_owners_named.all(), "league__name"),
    }
