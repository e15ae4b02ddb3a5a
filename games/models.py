"""Every feature's models, gathered where Django looks for an app's."""

from games.accounts.models import BarredName, FormerName, Player, Token
from games.curation.models import Draft, StaffPreview
from games.dailies.models import Day, Purpose, PuzzleSet, SetAccess
from games.infra.models import Job
from games.leaderboards.models import BoardVersion, Change, Entry, ScoreCount
from games.leagues.models import League, Membership, Removal
from games.moderation.models import Decision, Measure, Report
from games.pictures.models import Picture
from games.races.models import Ghost, Race, RaceResult, Room, Seat
from games.ratings.models import RatedRun
from games.runs.models import Mode, Run, Verdict
from games.training.models import Miss, StockPuzzle, Training
from games.trust.models import CheckTry, FreshPlay, Hold
from games.web.models import Submission

__all__ = [
    "BarredName",
    "BoardVersion",
    "Change",
    "CheckTry",
    "Day",
    "Decision",
    "Draft",
    "Entry",
    "FormerName",
    "FreshPlay",
    "Ghost",
    "Hold",
    "Job",
    "League",
    "Measure",
    "Membership",
    "Miss",
    "Mode",
    "Picture",
    "Player",
    "Purpose",
    "PuzzleSet",
    "Race",
    "RaceResult",
    "RatedRun",
    "Removal",
    "Report",
    "Room",
    "Run",
    "ScoreCount",
    "Seat",
    "SetAccess",
    "StaffPreview",
    "StockPuzzle",
    "Submission",
    "Token",
    "Training",
    "Verdict",
]
