"""Every model and its choices. Constants are imported from their own modules."""

from games.models.leaderboards import Change, Entry, Ledger, Tally
from games.models.leagues import League, Membership
from games.models.moderation import Decision, Measure, Report
from games.models.players import BarredName, Player, Token
from games.models.races import Ghost, Race, Room, Seat
from games.models.runs import Mode, Run, Verdict
from games.models.sets import Day, Draft, Look, Purpose, PuzzleSet, SetAccess

__all__ = [
    "BarredName",
    "Change",
    "Day",
    "Decision",
    "Draft",
    "Entry",
    "Ghost",
    "League",
    "Ledger",
    "Look",
    "Measure",
    "Membership",
    "Mode",
    "Player",
    "Purpose",
    "PuzzleSet",
    "Race",
    "Report",
    "Room",
    "Run",
    "Seat",
    "SetAccess",
    "Tally",
    "Token",
    "Verdict",
]
