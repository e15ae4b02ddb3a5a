"""Runs that play a public set again."""

from games.accounts.models import Player
from games.runs.models import Mode, Run


def open_run_on(player: Player, set_id: int, offset: int) -> Run | None:
    """The player's latest open archive or practice run on those puzzles."""
    runs = player.runs.open().filter(
        puzzle_set=set_id, offset=offset, mode__in=[Mode.ARCHIVE, Mode.PRACTICE]
    )
    return runs.order_by("begins_at").last()
