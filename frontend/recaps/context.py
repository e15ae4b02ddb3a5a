from typing import Any

from games.accounts.models import Player
from games.divisions.tiers import Zone
from games.leaderboards.periods import Period, week_of
from games.recaps.actions import show_due_recap
from games.recaps.queries import recap_of


def recap_context(player: Player, week: Period) -> dict[str, Any]:
    recaps = recap_of(player, week)
    promoted = next((recap for recap in recaps if recap.seat.moved is Zone.UP), None)
    return {
        "week": week,
        "recaps": recaps,
        "promoted": promoted,
        "moment": "promotion" if promoted else "",
        "moment_key": f"{player.pk}/{week.slug}",
    }


def due_recap_context(player: Player) -> dict[str, Any]:
    """For `recaps/_card.html`. It is empty unless this is the first visit since the week's turn."""
    monday = show_due_recap(player)
    return recap_context(player, week_of(monday)) if monday else {}
