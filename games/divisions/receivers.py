from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted
from games.divisions.actions.seating import seat_players
from games.leaderboards.signals import WeekEntry, weeks_entered


@receiver(weeks_entered)
def seat_entrants(entries: Sequence[WeekEntry], **_: Any) -> None:
    # Sorted, so that every transaction locks weeks in the same order.
    for (game, week), own in groupby(sorted(entries), lambda entry: (entry.game, entry.week)):
        seat_players(game, week, [entry.player_id for entry in own])


@receiver(data_wanted)
def export_seats(player: Player, **_: Any) -> Sections:
    seats = player.division_seats.order_by("monday", "game")
    return {"divisions": section(seats, "game", "monday", "tier", "rank", "out_of", "next_tier")}
