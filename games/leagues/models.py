import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.infra.prepared import Prepared, Slot

MAX_MEMBERS = 500
MAX_LEAGUES = 50
MAX_REQUESTS = 200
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
    approves_joins = models.BooleanField(
        default=False, db_default=False, help_text="The invitation only makes a request."
    )
    embed_key = models.CharField(
        max_length=32,
        unique=True,
        null=True,
        blank=True,
        help_text="Opens its standings to anyone.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def players_of(cls, pk: Any) -> models.QuerySet["Membership", Any]:
        return Membership.objects.filter(league=pk).values("player")

    def player_ids(self) -> models.QuerySet["Membership", Any]:
        return self.players_of(self.pk)

    def listed_names(self) -> dict[int, str]:
        """The names from its roster, by player id. They are shown only inside the league."""
        return dict(_listed_names(self.pk))


@Prepared
def _listed_names(league_id: Slot) -> models.QuerySet["Membership", tuple[int, str]]:
    listed = Membership.objects.filter(league=league_id).exclude(listed_name="")
    return listed.values_list("player", "listed_name")


class Membership(models.Model):
    """The first in line owns a league, so it outlives its founder's account.

    The line is the co-owners by seniority, with the founder first among them, and then the other
    members as they joined. An account from a roster is in line only in a league that it founded.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    is_co_owner = models.BooleanField(default=False, db_default=False)
    seniority = models.PositiveIntegerField(
        null=True, blank=True, help_text="Counts up from 0 as co-owners are named."
    )
    named_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="co_owners_named"
    )
    listed_name = models.CharField(
        max_length=MAX_LISTED_NAME_LENGTH, blank=True, db_default="", help_text="From a roster."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"

    @property
    def shown_name(self) -> str:
        return self.listed_name or self.player.name


class JoinRequest(models.Model):
    """A player waits for the owners' approval, and is no member meanwhile."""

    league = models.ForeignKey(League, models.CASCADE, related_name="requests", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_requests")
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_request")]

    def __str__(self) -> str:
        return f"{self.player} asks to join {self.league}"


class Removal(models.Model):
    """An owner removed or declined this player, so the present invitation does not admit them."""

    league = models.ForeignKey(League, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_removals")
    removed_at = models.DateTimeField(default=timezone.now)
    was_declined = models.BooleanField(default=False, db_default=False)
    listed_name = models.CharField(max_length=MAX_LISTED_NAME_LENGTH, blank=True, db_default="")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.player} removed from {self.league}"
