import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from games.accounts.models import Player

MAX_MEMBERS = 500
MAX_LEAGUES = 50
MAX_NAME_LENGTH = 40
MAX_LISTED_NAME_LENGTH = 80


def new_league_id() -> str:
    return secrets.token_hex(6)


def new_invite() -> str:
    return secrets.token_hex(12)


class League(models.Model):
    """Friends who see every leaderboard narrowed to themselves."""

    id = models.CharField(primary_key=True, max_length=12, default=new_league_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    invite = models.CharField(max_length=24, unique=True, default=new_invite)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def player_ids(self) -> models.QuerySet["Membership", Any]:
        return self.memberships.values("player")

    def listed_names(self) -> dict[int, str]:
        """The names from its roster, by player id. They are shown only inside the league."""
        return dict(self.memberships.exclude(listed_name="").values_list("player", "listed_name"))


class Membership(models.Model):
    """The longest-standing member owns a league, so it outlives its founder's account."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    is_co_owner = models.BooleanField(default=False, db_default=False)
    listed_name = models.CharField(
        max_length=MAX_LISTED_NAME_LENGTH, blank=True, db_default="", help_text="From a roster."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"


class Removal(models.Model):
    """The owner removed this player, so the league's present invitation does not admit them."""

    league = models.ForeignKey(League, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_removals")
    removed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.player} removed from {self.league}"
