"""Who goes up and who goes down. Plain Python, with no database."""

from collections.abc import Mapping
from enum import StrEnum

TIERS = range(1, 6)
SEATS = 30
"""The most players in one division."""
QUORUM = 10
"""A smaller division moves nobody, and a smaller tier has no divisions of its own next week."""


class Zone(StrEnum):
    UP = "up"
    DOWN = "down"


def movers(size: int) -> int:
    """How many places at each end of a division change tier."""
    return size // 5 if size >= QUORUM else 0


def next_tier(tier: int, rank: int, size: int) -> int:
    """Tied players share the better rank, so a tie across a line takes the better side."""
    step = (rank <= movers(size)) - (rank > size - movers(size))
    return tier + step if tier + step in TIERS else tier


def zone_between(tier: int, following: int) -> Zone | None:
    if following == tier:
        return None
    return Zone.UP if following > tier else Zone.DOWN


def open_tiers(players_by_tier: Mapping[int, int]) -> list[int]:
    """The tiers that have divisions of their own, given last week's players."""
    return [tier for tier in TIERS if tier == TIERS[0] or players_by_tier.get(tier, 0) >= QUORUM]
