"""Every feature's models, gathered where Django looks for an app's."""

from games.accounts.models import BarredName, FormerName, Player, Token
from games.curation.models import Draft, StaffPreview
from games.dailies.models import Day, Event, Purpose, PuzzleSet, SetAccess
from games.devices.models import Device
from games.divisions.models import Division, DivisionSeat, DivisionWeek
from games.events.models import ExtraTime
from games.figures.models import Census
from games.gradebook.models import Opening
from games.infra.models import Job
from games.leaderboards.models import BoardVersion, Change, Entry, FormWindow, ScoreCount
from games.leagues.models import JoinRequest, League, Membership, Removal
from games.medals.models import Award, Ceremony, LateChange
from games.moderation.models import Decision, Measure, Report
from games.pictures.models import Picture
from games.races.models import Ghost, Race, RaceResult, Room, Seat
from games.ratings.models import RatedRun
from games.recaps.models import ShownRecap
from games.reminders.models import Reminder
from games.review.models import Outcomes
from games.rosters.models import Pupil
from games.runs.models import Attendance, Mode, Run, Verdict
from games.series.models import Series
from games.site.models import Invitation, Logo, SitePage, SiteSettings
from games.training.models import Miss, StockPuzzle, Training
from games.trust.models import CheckTry, FreshPlay, Hold
from games.web.models import Submission
from games.words.models import ListedWord

__all__ = [
    "Attendance",
    "Award",
    "BarredName",
    "BoardVersion",
    "Census",
    "Ceremony",
    "Change",
    "CheckTry",
    "Day",
    "Decision",
    "Device",
    "Division",
    "DivisionSeat",
    "DivisionWeek",
    "Draft",
    "Entry",
    "Event",
    "ExtraTime",
    "FormWindow",
    "FormerName",
    "FreshPlay",
    "Ghost",
    "Hold",
    "Invitation",
    "Job",
    "JoinRequest",
    "LateChange",
    "League",
    "ListedWord",
    "Logo",
    "Measure",
    "Membership",
    "Miss",
    "Mode",
    "Opening",
    "Outcomes",
    "Picture",
    "Player",
    "Pupil",
    "Purpose",
    "PuzzleSet",
    "Race",
    "RaceResult",
    "RatedRun",
    "Reminder",
    "Removal",
    "Report",
    "Room",
    "Run",
    "ScoreCount",
    "Seat",
    "Series",
    "SetAccess",
    "ShownRecap",
    "SitePage",
    "SiteSettings",
    "StaffPreview",
    "StockPuzzle",
    "Submission",
    "Token",
    "Training",
    "Verdict",
]
