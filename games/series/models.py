import secrets

from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import TITLE_LENGTH, Event
from games.leagues.models import League

MOST_EVENTS = 50
MOST_IN_A_LEAGUE = 30


def new_series_id() -> str:
    return secrets.token_hex(6)


class Series(models.Model):
    """Events whose points are summed, of which each player's best so many count."""

    id = models.CharField(primary_key=True, max_length=12, default=new_series_id, editable=False)
    title = models.CharField(max_length=TITLE_LENGTH)
    league = models.ForeignKey(
        League,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="series",
        help_text="Empty for a series of the whole site.",
    )
    events = models.ManyToManyField(Event, related_name="series")
    counted = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty for all.")
    maker = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="series_made"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.title
