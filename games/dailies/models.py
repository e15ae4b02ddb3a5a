from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.accounts.models import Player

TITLE_LENGTH = 60
TIME_TO_FINISH = timedelta(minutes=30)
# A change that began just before midnight must not commit after the first player has arrived.
LOCK_MARGIN = timedelta(seconds=5)


class Purpose(models.TextChoices):
    DAILY = "daily"
    PRACTICE = "practice"
    SPARE = "spare"  # Built ahead, for whoever next needs a fresh set.
    RACE = "race"
    DRAFT = "draft"
    TRAINING = "training"


FOR_ONE_RUN = (Purpose.PRACTICE, Purpose.TRAINING)
"""Such a set is made for one run, and becomes public when that ends."""


class PuzzleSet(models.Model):
    """The ordered puzzles of a run, stored in full so that no later generator changes them."""

    game = models.CharField(max_length=20)
    purpose = models.CharField(max_length=10, choices=Purpose)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    seed = models.CharField(max_length=64)
    generator = models.CharField(max_length=20, blank=True, help_text="Empty if curated.")
    puzzles = models.JSONField(default=list)
    draft = models.ForeignKey(
        "games.Draft", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    public_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["purpose", "game"], name="set_by_purpose")]

    def __str__(self) -> str:
        return self.title or f"{self.game} set {self.pk}"

    @property
    def curated(self) -> bool:
        return not self.generator

    @property
    def is_public(self) -> bool:
        return self.public_at is not None and self.public_at <= timezone.now()


class Day(models.Model):
    """One game's daily on one date. It takes new runs from `opens_at` until `ends_at`."""

    game = models.CharField(max_length=20)
    date = models.DateField()
    puzzle_set = models.OneToOneField(PuzzleSet, models.PROTECT, related_name="day")
    commitment = models.CharField(max_length=64)
    opens_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    is_void = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "date"], name="one_daily_a_date")]

    def __str__(self) -> str:
        return f"{self.game} {self.date}"

    @property
    def opened(self) -> bool:
        return self.opens_at <= timezone.now()

    @property
    def locked(self) -> bool:
        return self.opens_at <= timezone.now() + LOCK_MARGIN

    @property
    def closed(self) -> bool:
        return self.closes_at <= timezone.now()


class SetAccess(models.Model):
    """A member of staff saw a set, or moves on it, while it was secret."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="set_accesses")
    puzzle_set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="accesses")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "set accesses"

    def __str__(self) -> str:
        return f"{self.player} saw {self.puzzle_set}"
