"""A room as it is now, derived from timestamps and runs, so that no worker has to move it on."""

from collections import defaultdict
from collections.abc import Collection, Set
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from django.utils import timezone

from games.races.models import GRACE, LONGEST_ABSENCE, Race, Room, Seat
from games.races.queries.aliases import alias, known_to
from games.races.queries.races import Racer, Standing, racers_of, standings


class RoomPhase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    FINISHED = "finished"


class Seated(NamedTuple):
    seat_id: int
    player_id: int
    name: str
    present: bool
    away_since: datetime | None = None
    first_round: int = 1
    only_watches: bool = False
    hidden_name: str = ""
    """A private player's own name, for as long as `name` is their alias."""


Named = TypeVar("Named", Seated, Racer)


@dataclass(frozen=True)
class RoomState:
    """It names no private player, until it is asked for as somebody sees it."""

    room: Room
    race: Race | None
    seated: list[Seated]
    racers: list[Racer]
    read_at: datetime

    @cached_property
    def hidden_ids(self) -> frozenset[int]:
        everyone: list[Seated | Racer] = [*self.seated, *self.racers]
        return frozenset(each.player_id for each in everyone if each.hidden_name)

    def seen_by(self, viewer_id: int | None) -> Self:
        return self.naming(known_to(viewer_id)) if self.hidden_ids else self

    def naming(self, player_ids: Set[int]) -> Self:
        """The same room, with those players under their own names."""

        def named(each: Named) -> Named:
            if each.hidden_name and each.player_id in player_ids:
                return each._replace(name=each.hidden_name, hidden_name="")
            return each

        seated, racers = (
            [named(each) for each in self.seated],
            [named(each) for each in self.racers],
        )
        return replace(self, seated=seated, racers=racers)

    @cached_property
    def phase(self) -> RoomPhase:
        if self.race is None:
            return RoomPhase.LOBBY
        if all(racer.done for racer in self.racers):
            return RoomPhase.FINISHED
        return RoomPhase.COUNTDOWN if self.read_at < self.race.begins_at else RoomPhase.RACING

    @cached_property
    def standings(self) -> list[Standing]:
        """In the lobby, everyone seated stands level at the start."""
        lives = self.room.rules.lives
        lined_up = (Racer(seated.player_id, seated.name, lives) for seated in self.seated)
        return standings(self.room.rules, self.racers if self.race else list(lined_up))

    def heat_standings(self, player_id: int | None) -> list[Standing] | None:
        """Those of the player's own heat, if the race has several and they are in one."""
        racer = self.racer_of(player_id)
        heat = self.race.heat_of(racer.run_id) if self.race and racer else None
        return standings(self.room.rules, self.racers, heat) if heat else None

    @cached_property
    def host(self) -> Seated | None:
        return next((seated for seated in self.seated if seated.present), None)

    @property
    def waits_only_for_the_absent(self) -> bool:
        """Somebody has finished, and everybody else has been away too long."""
        racing = [racer for racer in self.racers if not racer.done]
        is_waiting = 0 < len(racing) < len(self.racers)
        return is_waiting and all(self.is_away(racer, LONGEST_ABSENCE) for racer in racing)

    def is_away(self, racer: Racer, at_least: timedelta = GRACE) -> bool:
        if self.race is None or racer.done:
            return False
        seat = self.seat_of(racer.player_id)
        since = seat.away_since if seat else self.race.begins_at
        return since is not None and self.read_at - max(since, self.race.begins_at) >= at_least

    def seat_of(self, player_id: int | None) -> Seated | None:
        return next((seated for seated in self.seated if seated.player_id == player_id), None)

    def racer_of(self, player_id: int | None) -> Racer | None:
        """A guest who signs in to a rival's account has two runs, and gets an open one first."""
        own = [racer for racer in self.racers if racer.player_id == player_id]
        return min(own, key=lambda racer: (racer.done, racer.run_id), default=None)


_COLUMNS = (
    *("room", "present_until", "player__is_private", "pk", "player", "player__name"),
    *("away_since", "first_round", "only_watches"),
)


def room_states(room_ids: Collection[int]) -> dict[int, RoomState]:
    """Any number of rooms in three queries."""
    rooms = Room.objects.filter(pk__in=room_ids).select_related("race")
    racers = racers_of([room.race for room in rooms if room.race])
    now = timezone.now()
    seated = defaultdict(list)
    seats = Seat.objects.filter(room__in=room_ids).in_order()
    for room_id, until, is_private, seat_id, player_id, name, *rest in seats.values_list(*_COLUMNS):
        seat = Seated(seat_id, player_id, name, until > now, *rest)
        if is_private:
            seat = seat._replace(name=alias(room_id, player_id), hidden_name=name)
        seated[room_id].append(seat)
    states = {}
    for room in rooms:
        runs = racers[room.race.pk] if room.race else []
        states[room.pk] = RoomState(room, room.race, seated[room.pk], runs, now)
    return states


def with_progress(states: Collection[RoomState]) -> dict[int, RoomState]:
    """The same rooms, with only their runs read again."""
    racers = racers_of([state.race for state in states if state.race])
    now = timezone.now()
    return {
        state.room.pk: replace(state, racers=racers[state.race.pk], read_at=now)
        for state in states
        if state.race
    }
