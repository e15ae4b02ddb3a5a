from django.db import models

from games.accounts.models import Player
from games.runs.models import Run
from games.trust.findings import Kind
from games.trust.reasons import Reason


class Hold(models.Model):
    """The finding that held a run. It stays when the run is cleared or removed."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="hold")
    finding = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in Kind])
    level = models.FloatField()
    hardest_par = models.PositiveSmallIntegerField()
    reasons = models.JSONField(help_text="Each is a code and its figures.")
    confirmed_at = models.DateTimeField(null=True, blank=True, help_text="When a check was passed.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Hold of run {self.run_id}"

    @property
    def sentences(self) -> list[str]:
        return [str(Reason(*reason)) for reason in self.reasons]


class CheckTry(models.Model):
    """What a run in check mode is for."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="check_try")
    hold = models.ForeignKey(Hold, models.CASCADE, related_name="tries")
    passed = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Check of run {self.hold_id}"


class FreshPlay(models.Model):
    """What a player's latest puzzles of fresh sets show. A job works it out from their runs."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="fresh_play", db_index=False)
    game = models.CharField(max_length=20)
    level = models.FloatField()
    hardest_par = models.PositiveSmallIntegerField()
    played_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "game"], name="one_fresh_play_a_game")
        ]

    def __str__(self) -> str:
        return f"Fresh {self.game} play of player {self.player_id}"
