from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.names import GUEST_PREFIX
from games.dailies.models import Day, Event
from games.leagues.models import League
from games.moderation.titles import Titled, kind_of
from games.runs.models import Run
from games.series.models import Series

REASON_LENGTH = 500
THE_SITE = "The site"


class ReportKind(models.TextChoices):
    COMPLAINT = "complaint"
    APPEAL = "appeal"  # From the player of a held run.
    PATTERN = "pattern"  # From the site, about dailies that stand out together.


class AboutTitled(models.Model):
    """A row that can be about an event, a series or a league, and that is deleted with it."""

    event = models.ForeignKey(
        Event, models.CASCADE, null=True, blank=True, related_name="%(class)ss"
    )
    series = models.ForeignKey(
        Series, models.CASCADE, null=True, blank=True, related_name="%(class)ss"
    )
    league = models.ForeignKey(
        League, models.CASCADE, null=True, blank=True, related_name="%(class)ss"
    )

    class Meta:
        abstract = True

    @property
    def titled(self) -> Titled | None:
        return self.event or self.series or self.league


class Report(AboutTitled):
    """A request to look at a run, at a player's name, or at a title.

    One about a title names no player, because a title outlives its writer's account.
    """

    kind = models.CharField(
        max_length=10, choices=ReportKind, default=ReportKind.COMPLAINT, db_default="complaint"
    )
    reporter = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="reports_made"
    )
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="reports"
    )
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="reports")
    name = models.CharField(max_length=80, help_text="The name or the title when reported.")
    reason = models.TextField(max_length=REASON_LENGTH)
    is_open = models.BooleanField("open", default=True)
    created_at = models.DateTimeField("received", default=timezone.now)
    reporter_told = models.BooleanField(
        default=False, db_default=False, help_text="They have seen that it led to action."
    )

    def __str__(self) -> str:
        if self.kind == ReportKind.APPEAL:
            return f"Appeal by {self.name}"
        if self.kind == ReportKind.PATTERN:
            return f"Pattern in the dailies of {self.name}"
        return f"Report of {self.what} {self.name}"

    @property
    def names_a_guest(self) -> bool:
        return self.name.startswith(GUEST_PREFIX)

    @property
    def what(self) -> str:
        """The words that go before `name` in the admin."""
        if titled := self.titled:
            return f"the {kind_of(titled).noun}"
        return "a run by" if self.run_id else "the name"


class Measure(models.TextChoices):
    HOLD = "hold", "Held a run"
    CLEAR = "clear", "Cleared a run"
    REMOVE = "remove", "Removed a run"
    REMOVE_ALL = "remove_all", "Removed all of a player’s runs"
    VOUCH = "vouch", "Vouched for a player"
    BAN = "ban", "Banned a player"
    UNBAN = "unban", "Unbanned a player"
    RENAME = "rename", "Forced a rename"
    BAR = "bar", "Barred a name"
    UNBAR = "unbar", "Lifted the bar on a name"
    VOID = "void", "Voided a day"
    VOID_EVENT = "void_event", "Voided an event"
    RETITLE = "retitle", "Replaced a title"
    DISMISS = "dismiss", "Closed a report"
    RESET = "reset", "Made a password link"
    ROLES = "roles", "Changed roles"
    UNDO = "undo", "Undid a decision"


class Decision(AboutTitled):
    """One line of the moderation log. Lines are only ever added; an undo is a line too."""

    measure = models.CharField("what", max_length=10, choices=Measure)
    reason = models.TextField("why")
    moderator = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="decisions_made"
    )
    moderator_name = models.CharField("who", max_length=80)
    by_owner = models.BooleanField(
        default=False, db_default=False, help_text="Taken by an owner of the event's league."
    )
    at = models.DateTimeField("when", default=timezone.now)

    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="decisions"
    )
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="decisions")
    day = models.ForeignKey(Day, models.CASCADE, null=True, blank=True, related_name="decisions")
    report = models.ForeignKey(
        Report, models.CASCADE, null=True, blank=True, related_name="decisions"
    )

    before = models.JSONField(default=dict, help_text="The values that an undo puts back.")
    closed_reports = models.ManyToManyField(Report, blank=True, related_name="closed_by")
    undoes = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="undone_by"
    )

    class Meta:
        permissions = [("moderate", "Can judge runs, players, reports and days")]
        constraints = [
            models.CheckConstraint(condition=~Q(reason=""), name="a_decision_has_a_reason")
        ]

    def __str__(self) -> str:
        return f"{self.get_measure_display()}: {self.subject}"

    @property
    def subject(self) -> Player | Run | Day | Report | Titled:
        subject = self.player or self.run or self.day or self.report or self.titled
        assert subject is not None
        return subject
