from datetime import datetime, timedelta

from django.db import models

from games.accounts.models import Player
from games.ratings.method import Rating
from games.runs.models import Run


class RatedRun(models.Model):
    """What one run did to its player's rating. Their latest row has their rating."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="rated")
    player = models.ForeignKey(Player, models.CASCADE, related_name="rated_runs", db_index=False)
    game = models.CharField(max_length=20)
    at = models.DateTimeField()
    puzzles = models.JSONField(help_text="Each is a difficulty, and whether it was solved in par.")
    before = models.FloatField(null=True, blank=True, help_text="Empty for a first rated run.")
    value = models.FloatField(default=0)
    deviation = models.FloatField(default=0)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["player", "game", "at", "run"], name="ratings_of_a_player")]

    def __str__(self) -> str:
        return f"Rating after run {self.run_id}"

    @property
    def change(self) -> int | None:
        return None if self.before is None else round(self.value) - round(self.before)

    def rating_at(self, moment: datetime) -> Rating:
        return Rating(self.value, self.deviation).rested((moment - self.at) / timedelta(days=1))
