"""When a player's hour comes round in their own time zone."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo


class Turn(NamedTuple):
    """The hour on one of the player's dates."""

    on: date
    at: datetime


@cache
def known_zones() -> frozenset[str]:
    """The `tzdata` package's list, because one machine's own may have names that another lacks."""
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split())


def last_turn(hour: int, zone: str, now: datetime) -> Turn:
    return next(turn for turn in _turns(hour, zone, now, step=-1) if turn.at <= now)


def next_turn(hour: int, zone: str, now: datetime, reminded_on: date | None) -> Turn:
    """A date that has had its reminder gets no other, whatever the hour or the zone has become."""
    coming = (turn for turn in _turns(hour, zone, now, step=1) if turn.at > now)
    return next(turn for turn in coming if turn.on != reminded_on)


def _turns(hour: int, zone: str, now: datetime, step: int) -> Iterator[Turn]:
    """An hour that the clocks skip comes as they jump, and a repeated one the first time."""
    local = ZoneInfo(zone)
    for days in count(0, step):
        on = now.astimezone(local).date() + timedelta(days)
        yield Turn(on, datetime.combine(on, time(hour), local).astimezone(UTC))
