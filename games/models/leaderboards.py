from django.db import models

from games.models.players import Player
from games.models.runs import Run

# Room for 34 years of solving time below the merit, and for 8 million points above it.
_TIME_BITS = 40


def sort_key(merit: int, time_ms: int) -> int:
    """One number that orders rows: smaller is better, and equal shares a rank."""
    return (-merit << _TIME_BITS) + time_ms


class Entry(models.Model):
    """A player's row on one leaderboard. Derived from ranked runs, and rebuilt from them."""

    board = models.CharField(max_length=32, help_text="Such as tower/2026-12-25 or die/best.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    sort_key = models.BigIntegerField()
    points = models.IntegerField()
    time_ms = models.BigIntegerField()
    score = models.IntegerField(null=True, blank=True)
    # Entries leave with their player or by a refresh, so the run needs no index or constraint.
    run = models.ForeignKey(
        Run,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_row_a_board")]
        indexes = [models.Index(fields=["board", "sort_key", "player"], name="board_order")]

    def __str__(self) -> str:
        return f"Player {self.player_id} on {self.board}"
