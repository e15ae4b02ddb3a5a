from typing import NamedTuple

from django.dispatch import Signal

from games.leaderboards.periods import Period


class WeekEntry(NamedTuple):
    game: str
    week: Period
    player_id: int


weeks_entered = Signal()
"""`entries`: each is a player who has just gained a row on a week's leaderboard.

It is sent in the transaction that writes the rows, with the players locked. The week
may be long past, as when a ban is lifted, and the player may have had a row there before.
"""

boards_changed = Signal()
"""`boards`: the names of leaderboards whose rows have changed, in the transaction that did it."""
