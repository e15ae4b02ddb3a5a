from games.models import leagues, moderation, races  # noqa: F401
from games.models.leaderboards import Entry
from games.models.players import Player, Token
from games.models.runs import Mode, Run, Verdict
from games.models.sets import Day, Purpose, PuzzleSet, SetAccess

__all__ = [
    "Day",
    "Entry",
    "Mode",
    "Player",
    "Purpose",
    "PuzzleSet",
    "Run",
    "SetAccess",
    "Token",
    "Verdict",
]
