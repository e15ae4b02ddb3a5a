from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.leagues.models import League

MAX_NAMES = 200
"""In one paste."""
MAX_PUPILS_A_YEAR = 1000
"""That one maker can have made, in all their leagues."""


class Pupil(models.Model):
    """An account that a roster made. Its card works until the account has a password."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="pupil")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="pupils")
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="pupils_made")
    made_at = models.DateTimeField(default=timezone.now)
    card_digest = models.CharField(max_length=64, unique=True)
    card_salt = models.CharField(
        max_length=32, help_text="With a key that only a browser holds, it gives the card's code."
    )
    card_made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player}, from a roster"

    @property
    def card_is_used(self) -> bool:
        signed_in_at = self.player.last_login
        return signed_in_at is not None and signed_in_at >= self.card_made_at
