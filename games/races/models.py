"""Rooms, the races run in them, and ghosts. A room's phase and host are not stored."""

import re
import secrets
from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.dailies.models import PuzzleSet
from games.engine.rules import Rules, rules_for
from games.errors import NotFoundError
from games.infra.text import fold_case
from games.runs.models import Run

SEATS = 50
FEWEST_RACERS = 2
RACE_LENGTH = timedelta(minutes=5)
GRACE = timedelta(seconds=6)
"""How long a player whose socket has closed is still present, which covers a reload."""
LONGEST_ABSENCE = timedelta(seconds=30)
"""How long those who have finished wait for a racer who is away."""

# A code is read off a projector and typed, so it has no 0, 1, i, l or o. That leaves 59 bits.
_CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_CODE_LENGTH = 12
_CODE = re.compile(f"[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}")


def new_room_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _place in range(_CODE_LENGTH))


class RoomQuerySet(models.QuerySet["Room"]):
    def by_code(self, code: str) -> "Room":
        # People put spaces and dashes between its groups.
        code = "".join(filter(str.isalnum, fold_case(code)))
        if _CODE.fullmatch(code) and (room := self.filter(code=code).first()):
            return room
        raise NotFoundError(_("There is no room with that code."))

    def gathering(self) -> Self:
        """The quick matches that wait for players: one a game at most."""
        return self.filter(quick=True, race=None)


class Room(models.Model):
    code = models.CharField(max_length=_CODE_LENGTH, unique=True, default=new_room_code)
    game = models.CharField(max_length=20)
    quick = models.BooleanField(default=False, help_text="Open to all, and starts by itself.")
    round = models.PositiveIntegerField(default=1)
    race = models.OneToOneField(
        "Race",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="This round's race, from its countdown on.",
    )
    created_at = models.DateTimeField(default=timezone.now)
    removed = models.JSONField(
        default=list, help_text="The ids of the players whom the host has put out of this round."
    )

    objects = RoomQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=Q(quick=True, race=None), name="one_gathering_a_game"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} room {self.pk}"

    @property
    def rules(self) -> Rules:
        return rules_for(self.game)

    @property
    def topic(self) -> str:
        """The topic that says that its seats or its race have changed."""
        return f"room/{self.pk}"


class SeatQuerySet(models.QuerySet["Seat"]):
    def in_order(self) -> Self:
        """By arrival. The first who is present is the host."""
        return self.filter(player__is_banned=False).order_by("pk")

    def present(self, for_longer_than: timedelta = timedelta()) -> Self:
        return self.in_order().filter(present_until__gt=timezone.now() + for_longer_than)


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    present_until = models.DateTimeField(help_text="A lease, renewed while the player is there.")
    away_since = models.DateTimeField(
        null=True, blank=True, help_text="In a race, the last sign of one who has no open socket."
    )
    first_round = models.PositiveIntegerField(default=1, help_text="The first that it is good for.")
    only_watches = models.BooleanField(default=False, help_text="The host's latest choice.")

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_seat_a_player"),
            models.UniqueConstraint(fields=["room", "number"], name="one_player_a_seat"),
            models.CheckConstraint(condition=Q(number__range=(1, SEATS)), name="seat_in_the_room"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Cause(models.TextChoices):
    """Why a race ended with runs still open."""

    HOST = "host", gettext_lazy("The host ended this race.")
    ABSENCE = "absence", gettext_lazy("This race ended without waiting for those who had left.")


class Race(models.Model):
    """One round of a room: a set, and a start and an end that its runs share."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="races")
    round = models.PositiveIntegerField()
    puzzle_set = models.OneToOneField(PuzzleSet, models.PROTECT, related_name="race")
    total = models.PositiveSmallIntegerField(help_text="How many puzzles the set has.")
    begins_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True, help_text="When its last run ended.")
    cut_short_by = models.CharField(max_length=10, choices=Cause, blank=True)
    ratings = models.JSONField(default=dict, help_text="In a quick match, by run, as it entered.")
    heats = models.JSONField(default=list, help_text="Lists of runs, made from those ratings.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "round"], name="one_race_a_round")]

    def __str__(self) -> str:
        return f"Race {self.round} of room {self.room_id}"

    @property
    def closes_at(self) -> datetime:
        return self.begins_at + RACE_LENGTH

    def heat_of(self, run_id: str | None) -> list[str] | None:
        """The runs that this one is ranked among, unless that is all of them."""
        heat = next((heat for heat in self.heats if run_id in heat), None)
        return heat if len(self.heats) > 1 else None


class RaceResult(models.Model):
    """Where a run came in its race, stored when the race finishes."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="race_result")
    rank = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Rank {self.rank} for run {self.run_id}"


class Ghost(models.Model):
    """What a run in ghost mode is run against."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="ghost")
    original = models.ForeignKey(Run, models.SET_NULL, null=True, blank=True, related_name="+")
    recorded = models.BooleanField(help_text="False for the pace-setter, which is no one's run.")
    pace = models.JSONField(help_text="Where it stood after each puzzle.")

    def __str__(self) -> str:
        return f"Ghost of run {self.run_id}"
