"""A leaderboard's rows as `leaderboards/_row.html` draws them."""

from typing import NamedTuple

from games.leaderboards.queries.leaderboards import Row


class Line(NamedTuple):
    row: Row
    is_you: bool
    is_found: bool = False
    has_replay: bool = False
    zone: str | None = None
    """In a division, "up" or "down"."""
