from django.db import models

from games.accounts.models import Player


class ShownRecap(models.Model):
    """The last week whose recap the home page showed a player."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="shown_recap"
    )
    monday = models.DateField()
    shown_at = models.DateTimeField()
    is_closed = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Recap of {self.monday} for player {self.player_id}"
