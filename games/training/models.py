from django.db import models

from games.accounts.models import Player
from games.runs.models import Run


class StockPuzzle(models.Model):
    """A puzzle that is graded ahead, because grading takes longer than a start may."""

    game = models.CharField(max_length=20)
    par = models.PositiveSmallIntegerField()
    puzzle = models.JSONField()
    difficulty = models.FloatField()
    temptations = models.JSONField(help_text="By theme, the share expected to make that mistake.")
    handed_out = models.BooleanField(
        default=False, help_text="It stays until it is replaced, so that a rush empties nothing."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Stock {self.game} puzzle of par {self.par}"


class Training(models.Model):
    """What a run in training mode has besides its log. Puzzles are numbered from 1."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="training")
    theme = models.CharField(max_length=20, blank=True)
    difficulties = models.JSONField()
    came_back = models.JSONField(default=list, help_text="The puzzles that are earlier misses.")
    hinted = models.JSONField(
        default=list, help_text="The puzzles that had a hint while par was in reach."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Training of run {self.run_id}"


class Miss(models.Model):
    """One of a player's latest puzzles that they did not solve in par by themselves."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="misses", db_index=False)
    game = models.CharField(max_length=20)
    run = models.ForeignKey(Run, models.CASCADE, related_name="misses", db_index=False)
    number = models.PositiveSmallIntegerField()
    puzzle = models.JSONField()
    difficulty = models.FloatField()
    theme = models.CharField(max_length=20, blank=True, help_text="If the coach named a mistake.")
    came_back = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "misses"
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_miss_a_puzzle")]
        indexes = [models.Index(fields=["player", "game"], name="misses_of_a_player")]

    def __str__(self) -> str:
        return f"Puzzle {self.number} of run {self.run_id}"
