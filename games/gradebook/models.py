from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Event


class Opening(models.Model):
    """An owner chose to see an event's puzzles and moves in the gradebook before it closed."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="openings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="event_openings")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_opening")]

    def __str__(self) -> str:
        return f"{self.player} opened {self.event}"
