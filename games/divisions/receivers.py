from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, player_leaving
from games.divisions.actions.seating import reserve_seats
from games.divisions.actions.turning import turn_every_game
from games.leaderboards.signals import WeekEntry, weeks_entered


@receiver(weeks_entered)
def seat_entrants(entries: Sequence[WeekEntry], **_: Any) -> None:
    reserve_seats(entries)


@receiver(player_leaving)
def turn_while_they_count(**_: Any) -> None:
    turn_every_game()


@receiver(data_wanted)
def export_seats(player: Player, **_: Any) -> Sections:
    seats = player.division_seats.order_by("monday", "game")
    return {"divisions": section(seats, "game", "monday", "tier", "rank", "out_of", "next_tier")}
