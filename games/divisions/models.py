from typing import Any

from django.db import models
from django.db.models import Q

from games.accounts.models import Player
from games.divisions.tiers import SEATS, TIERS, Zone, zone_between
from games.leaderboards.periods import Period, week_of


class DivisionWeek(models.Model):
    """One game's ISO week. Whoever changes its divisions or seats locks this row first."""

    game = models.CharField(max_length=20)
    monday = models.DateField()
    open_tiers = models.JSONField(help_text="The tiers that have divisions of their own.")
    is_settled = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "monday"], name="one_week_a_monday")]
        indexes = [
            models.Index(
                fields=["game", "monday"], condition=Q(is_settled=False), name="open_weeks"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.period.slug}"

    @property
    def period(self) -> Period:
        return week_of(self.monday)

    def seated_tier(self, tier: int) -> int:
        """The tier in whose divisions a player of that tier sits."""
        return max(int(each) for each in self.open_tiers if each <= tier)


class Division(models.Model):
    """Players who are ranked against each other for a week, by their rows on its leaderboard."""

    week = models.ForeignKey(DivisionWeek, models.CASCADE, related_name="divisions")
    tier = models.PositiveSmallIntegerField()
    taken = models.PositiveSmallIntegerField(
        default=0, help_text="A player who leaves the leaderboard may come back, so keeps a seat."
    )
    is_settled = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["week", "tier"], condition=Q(taken__lt=SEATS), name="divisions_with_room"
            )
        ]

    def __str__(self) -> str:
        return f"Division {self.pk}"

    @classmethod
    def players_of(cls, pk: Any) -> models.QuerySet["DivisionSeat", Any]:
        """A player who has gone private keeps their seat, but is not shown in it."""
        return DivisionSeat.objects.filter(division=pk, player__is_private=False).values("player")

    def listed_names(self) -> dict[int, str]:
        return {}


class DivisionSeat(models.Model):
    """A player's week in a division. Their tier is the `next_tier` of their last settled seat."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="division_seats", db_index=False
    )
    game = models.CharField(max_length=20)
    monday = models.DateField()

    # A run's end only reserves the seat. These are filled in before anybody reads it.
    division = models.ForeignKey(
        Division, models.CASCADE, null=True, blank=True, related_name="seats"
    )
    tier = models.PositiveSmallIntegerField(
        db_default=TIERS[0], help_text="Their own. The division's may be lower."
    )

    # These are filled in when the week is settled, and never change again.
    next_tier = models.PositiveSmallIntegerField(null=True, blank=True)
    rank = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Empty if they were off the leaderboard by then."
    )
    out_of = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "monday"], name="one_seat_a_week")
        ]
        indexes = [
            models.Index(fields=["player", "monday"], name="seats_by_week"),
            models.Index(
                fields=["game", "monday", "id"], condition=Q(division=None), name="reserved_seats"
            ),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in division {self.division_id}"

    @property
    def moved(self) -> Zone | None:
        return zone_between(self.tier, self.next_tier or self.tier)
