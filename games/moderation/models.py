from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.runs.models import Run

REASON_LENGTH = 500


class Report(models.Model):
    """A player's complaint about a run or, if it names no run, about a player's name."""

    reporter = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="reports_made"
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="reports")
    name = models.CharField(max_length=80, help_text="The player's name when reported.")
    reason = models.TextField(max_length=REASON_LENGTH)
    is_open = models.BooleanField("open", default=True)
    created_at = models.DateTimeField("received", default=timezone.now)

    def __str__(self) -> str:
        return f"Report of {'a run by' if self.run_id else 'the name'} {self.name}"


class Measure(models.TextChoices):
    HOLD = "hold", "Held a run"
    CLEAR = "clear", "Cleared a run"
    REMOVE = "remove", "Removed a run"
    BAN = "ban", "Banned a player"
    UNBAN = "unban", "Unbanned a player"
    RENAME = "rename", "Forced a rename"
    BAR = "bar", "Barred a name"
    UNBAR = "unbar", "Lifted the bar on a name"
    VOID = "void", "Voided a day"
    DISMISS = "dismiss", "Closed a report"
    RESET = "reset", "Made a password link"
    ROLES = "roles", "Changed roles"
    UNDO = "undo", "Undid a decision"


class Decision(models.Model):
    """One line of the moderation log. Lines are only ever added; an undo is a line too."""

    measure = models.CharField("what", max_length=10, choices=Measure)
    reason = models.TextField("why")
    moderator = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="decisions_made"
    )
    moderator_name = models.CharField("who", max_length=80)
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
    def subject(self) -> Player | Run | Day | Report:
        subject = self.player or self.run or self.day or self.report
        assert subject is not None
        return subject
