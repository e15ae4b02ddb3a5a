import secrets
import zlib
from base64 import b64decode, b64encode
from datetime import timedelta
from typing import Any, Self

import orjson
from django.apps import apps
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.accounts.models import Player
from games.engine.rules import Rules, rules_for
from games.infra.prepared import Slot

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
    EVENT = "event"


FOR_ONE_RUN = (Purpose.PRACTICE, Purpose.TRAINING)
"""Such a set is made for one run, and becomes public when that ends."""


class PuzzlesField(models.JSONField):
    """A list of puzzles. In a set that few will play, it is stored compressed, as one string."""

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        puzzles = super().pre_save(model_instance, add)
        if model_instance.purpose not in (Purpose.SPARE, Purpose.PRACTICE, Purpose.RACE):
            return puzzles
        return b64encode(zlib.compress(orjson.dumps(puzzles), level=9)).decode()

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return orjson.loads(zlib.decompress(b64decode(stored))) if type(stored) is str else stored


class PuzzleSet(models.Model):
    """The ordered puzzles of a run, stored in full so that no later generator changes them."""

    game = models.CharField(max_length=20)
    purpose = models.CharField(max_length=10, choices=Purpose)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    seed = models.CharField(max_length=64)
    generator = models.CharField(max_length=20, blank=True, help_text="Empty if curated.")
    puzzles = PuzzlesField(default=list)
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


class Contest(models.Model):
    """A set that each player has one ranked run at, and that is secret until `closes_at`.

    It takes new runs from `opens_at` until `ends_at`. A day's daily is one, and so is an event.
    """

    game = models.CharField(max_length=20)
    puzzle_set = models.OneToOneField(PuzzleSet, models.PROTECT, related_name="%(class)s")
    commitment = models.CharField(max_length=64)
    opens_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    is_void = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return rules_for(self.game)

    @property
    def opened(self) -> bool:
        return self.opens_at <= timezone.now()

    @property
    def locked(self) -> bool:
        return self.opens_at <= timezone.now() + LOCK_MARGIN

    @property
    def closed(self) -> bool:
        return self.closes_at <= timezone.now()


class Day(Contest):
    """One game's daily on one date."""

    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "date"], name="one_daily_a_date")]
        indexes = [models.Index(fields=["game"], condition=Q(is_void=True), name="void_days")]

    def __str__(self) -> str:
        return f"{self.game} {self.date}"


def new_event_id() -> str:
    return secrets.token_hex(6)


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, viewer: Player | Slot | None) -> Self:
        """The site's events, and those of the viewer's leagues."""
        if viewer is None:
            return self.filter(is_site_wide=True)
        # By name, because leagues are a higher feature than this.
        memberships = apps.get_model("games", "Membership").objects.filter(player=viewer)
        return self.filter(Q(is_site_wide=True) | Q(league__in=memberships.values("league")))


class Event(Contest):
    """A contest with a title and hours of its own, for the whole site or for one league."""

    id = models.CharField(primary_key=True, max_length=12, default=new_event_id, editable=False)
    title = models.CharField(max_length=TITLE_LENGTH)
    # An event outlives its league, for the sake of its players' runs. Nobody can open it then.
    league = models.ForeignKey(
        "games.League", models.SET_NULL, null=True, blank=True, related_name="events"
    )
    is_site_wide = models.BooleanField(default=False)
    has_clock = models.BooleanField(default=True, help_text="If its game has one.")
    maker = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="events_made"
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(is_site_wide=True), name="site_events"),
            models.Index(fields=["closes_at"], name="events_by_close"),
        ]

    def __str__(self) -> str:
        return self.title

    def is_visible_to(self, viewer: Player | None) -> bool:
        return self.is_site_wide or Event.objects.visible_to(viewer).filter(pk=self.pk).exists()


class SetAccess(models.Model):
    """A member of staff or a league's owner saw a set, or moves on it, while it was secret."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="set_accesses")
    puzzle_set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="accesses")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "set accesses"

    def __str__(self) -> str:
        return f"{self.player} saw {self.puzzle_set}"
