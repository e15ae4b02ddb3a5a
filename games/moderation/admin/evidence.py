"""A run's evidence, in words and as a plot against people. It shows no puzzle and no move."""

from collections.abc import Sequence
from math import exp, hypot, log
from statistics import geometric_mean
from typing import NamedTuple

from games.runs.models import Run
from games.trust import patterns
from games.trust.difficulties import trials_in
from games.trust.findings import judge
from games.trust.impossible import LIMITS
from games.trust.models import CheckTry, Hold
from games.trust.queries import recent_dailies
from games.trust.trials import Trial
from solvers.people.fitted import CROWD, TIMES

_USUAL_SECONDS = (5, 120)
_OWN_SECONDS = (0.1, 400)
# By the model, nine in ten of people's times are within this factor of the usual one.
_PEOPLE_WITHIN = exp(1.645 * hypot(TIMES.spread, CROWD.speed_spread))


class Dot(NamedTuple):
    x: float
    y: float
    seconds: float
    usual_seconds: float
    is_flawless: bool


class Plot(NamedTuple):
    """Each puzzle's time against people's, on logarithmic axes, in percent of the plot."""

    dots: list[Dot]
    x_ticks: list[tuple[int, float]]
    y_ticks: list[tuple[float, float]]
    people: str
    """The corners of the band that holds nine in ten of people's times."""
    limit: str
    """The ends of the line below which nobody solves many hard puzzles."""


class Evidence(NamedTuple):
    sentences: list[str]
    plot: Plot | None


def evidence_of(run: Run, *, over_days: bool = False) -> Evidence:
    """With `over_days`, the plot also has the player's dailies of the days before."""
    trials = trials_in(run)
    hold = Hold.objects.filter(run=run).first()
    found = hold.sentences if hold else [str(reason) for reason in judge(trials).reasons]
    sentences = [*found, _pace(trials), *_checks(run)]
    if over_days:
        trials = [each for daily in recent_dailies(run, patterns.DAYS) for each in trials_in(daily)]
    return Evidence(sentences, _plot(trials) if trials else None)


def _pace(trials: Sequence[Trial]) -> str:
    solved = [each for each in trials if each.solved]
    if not solved:
        return "It solved no puzzle."
    flawless = sum(not each.slips for each in solved)
    return (
        f"It solved {flawless} of {len(trials)} in par, where a new player would solve about"
        f" {sum(each.difficulty for each in trials):.1f}, and went"
        f" {geometric_mean(each.quickness for each in solved):.1f} times as fast."
    )


def _checks(run: Run) -> list[str]:
    ended = CheckTry.objects.filter(hold=run.pk).exclude(run__ended_at=None)
    return [
        f"Check {number}: {'passed' if each.passed else 'not passed'}, {each.run.solved} solved."
        for number, each in enumerate(ended.select_related("run").order_by("run__begins_at"), 1)
    ]


def _plot(trials: Sequence[Trial]) -> Plot:
    def line(factor: float, ends: Sequence[float] = _USUAL_SECONDS) -> str:
        return " ".join(f"{_x(seconds)},{_y(seconds * factor)}" for seconds in ends)

    seconds = [(each.usual_ms / 1000, each.time_ms / 1000, each) for each in trials]
    return Plot(
        dots=[Dot(_x(usual), _y(own), own, usual, not each.slips) for usual, own, each in seconds],
        x_ticks=[(tick, _x(tick)) for tick in (10, 30, 90)],
        y_ticks=[(tick, _y(tick)) for tick in (0.1, 1, 10, 100)],
        people=f"{line(_PEOPLE_WITHIN)} {line(1 / _PEOPLE_WITHIN, _USUAL_SECONDS[::-1])}",
        limit=line(1 / min(limit.quickness for limit in LIMITS)),
    )


def _x(seconds: float) -> float:
    return _percent(seconds, *_USUAL_SECONDS)


def _y(seconds: float) -> float:
    return round(100 - _percent(seconds, *_OWN_SECONDS), 1)


def _percent(value: float, low: float, high: float) -> float:
    return round(100 * log(min(max(value, low), high) / low) / log(high / low), 1)
