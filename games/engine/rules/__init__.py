"""The games that the site offers, in the order that it shows them."""

from games.engine.rules.base import Rules
from games.engine.rules.die import DIE
from games.engine.rules.tower import TOWER
from games.errors import NotFoundError
from solvers.language import gettext as _
from solvers.language import joined
from solvers.puzzle import Solver

__all__ = ["GAMES", "Rules", "rules_for", "solvers_by_title"]

GAMES: dict[str, Rules] = {rules.name: rules for rules in (TOWER, DIE)}


def solvers_by_title() -> dict[str, Solver]:
    return {rules.title: rules.solver for rules in GAMES.values()}


def rules_for(game: str) -> Rules:
    if game not in GAMES:
        message = _("There is no such game. The games are: %(games)s.")
        raise NotFoundError(message % {"games": joined(GAMES)})
    return GAMES[game]
