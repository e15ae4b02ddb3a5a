"""The games that the site offers, in the order that it shows them."""

from games.errors import NotFoundError
from games.rules.base import Rules
from games.rules.die import DIE
from games.rules.tower import TOWER

__all__ = ["GAMES", "Rules", "rules_for"]

GAMES: dict[str, Rules] = {rules.name: rules for rules in (TOWER, DIE)}


def rules_for(game: str) -> Rules:
    if game not in GAMES:
        raise NotFoundError(f"There is no such game. The games are: {', '.join(GAMES)}.")
    return GAMES[game]
