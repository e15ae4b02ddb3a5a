from django.db import models

from games.accounts.models import Player
from games.dailies.models import Event


class ExtraTime(models.Model):
    """One member's longer clock in one event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="extra_times", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="extra_times")
    clock_percent = models.PositiveSmallIntegerField(help_text="Of the usual time. 0 is no clock.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_extra_time")]

    def __str__(self) -> str:
        return f"Extra time for {self.player} in {self.event}"
