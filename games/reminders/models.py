from django.db import models
from django.utils import timezone

from games.accounts.models import Player


class Reminder(models.Model):
    """One browser's daily reminder. It lasts no longer than the session that asked for it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="reminders")
    credential = models.CharField(max_length=16, help_text="Names the browser's session.")

    service = models.CharField(max_length=20)
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=100, help_text="The browser's public key.")
    auth = models.CharField(max_length=30, help_text="The browser's secret.")

    hour = models.PositiveSmallIntegerField()
    time_zone = models.CharField(max_length=64)
    language = models.CharField(
        max_length=16, default="", db_default="", blank=True, help_text="The browser's."
    )
    due_at = models.DateTimeField(null=True, blank=True, help_text="Empty once signed out.")
    reminded_on = models.DateField(
        null=True, blank=True, help_text="The player's own date when one was last sent."
    )
    refusals = models.PositiveSmallIntegerField(default=0, help_text="By its service, in a row.")
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "credential"], name="one_reminder_a_session")
        ]
        indexes = [models.Index(fields=["service", "due_at"], name="due_reminders")]

    def __str__(self) -> str:
        return f"Reminder {self.pk}"
