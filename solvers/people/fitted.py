"""The model's figures. `python -m studies fit` derives them from recordings of people at Tower."""

from typing import NamedTuple


class Weights(NamedTuple):
    """How much each trait of an `Option` adds to a move's appeal."""

    leads: float
    repeats: float
    looks_away: float


class Times(NamedTuple):
    """How long an unpractised person takes over a puzzle that they solve in par."""

    look_ms: float
    plan_ms: float
    """Added before the first move, for each unit of the puzzle's hazard."""
    move_ms: float
    spread: float
    """The standard deviation of the logarithm of one person's times."""


class Crowd(NamedTuple):
    """How unpractised people differ, in the units of `Person`."""

    skill_spread: float
    speed_spread: float
    haste: float
    """How much skill goes, on average, with each unit of speed gained."""


WEIGHTS = Weights(leads=4.52, repeats=-4.77, looks_away=-0.68)
TIMES = Times(look_ms=5870, plan_ms=9220, move_ms=1620, spread=0.43)
CROWD = Crowd(skill_spread=0.49, speed_spread=0.35, haste=0.67)
