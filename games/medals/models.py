"""Medals that have been worked out, so that a profile need not rank its player on every past day.

All of it follows from the leaderboards. Awards count only for a leaderboard that their game's
ceremony has reached and that has no later change. For any other, a reader ranks the player.
"""

from django.db import models

from games.accounts.models import Player


class Award(models.Model):
    """A medal for a place or for a perfect run."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="awards", db_index=False)
    game = models.CharField(max_length=20)
    period = models.CharField(max_length=10, help_text="Such as 2026-12-25, 2026-W52 or 2026-12.")
    kind = models.CharField(max_length=10)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "period", "kind"], name="one_award")
        ]
        indexes = [models.Index(fields=["game", "period"], name="awards_of_a_board")]

    def __str__(self) -> str:
        return f"{self.kind} on {self.game}/{self.period}"


class Ceremony(models.Model):
    """The date by which every period has ended whose awards are stored."""

    game = models.CharField(primary_key=True, max_length=20)
    last = models.DateField()

    class Meta:
        default_permissions = ()
        verbose_name_plural = "ceremonies"

    def __str__(self) -> str:
        return f"{self.game} medals until {self.last}"


class LateChange(models.Model):
    """A leaderboard changed after its period, as by a ban, so its awards must be made again."""

    game = models.CharField(max_length=20)
    period = models.CharField(max_length=10)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A change to {self.game}/{self.period}"
