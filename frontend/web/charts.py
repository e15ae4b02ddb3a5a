"""The geometry of the charts that templates draw as SVG.

Positions are percentages of the plot, so that a chart stretches to any width and its text does not.
"""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from datetime import date, timedelta
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

MOST_BARS = 20
FEWEST_BARS = 7
CALENDAR_WEEKS = 22
_SHORTEST_BAR = 4  # A lone player beside thousands must still show.
_BAR_GAP = 0.16
_CELL = 14


class Bar(NamedTuple):
    label: str
    players: int
    is_marked: bool
    x: float
    width: float
    height: float

    @property
    def y(self) -> float:
        return round(100 - self.height, 2)

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 2)


def histogram(players_by_score: Mapping[int, int], marked: int) -> list[Bar]:
    """Bars of equal steps from the lowest score. The last also takes a far-flung top 2%."""
    low, top = min(players_by_score), max(players_by_score)
    step = ceil((_score_at(players_by_score, 0.98) - low + 1) / MOST_BARS)
    count = max(FEWEST_BARS, min(MOST_BARS, (top - low) // step + 1))

    def bar_of(score: int) -> int:
        return min((score - low) // step, count - 1)

    def label(index: int) -> str:
        first = low + index * step
        if index == count - 1 and top >= first + step:
            return f"{first}+"
        return str(first) if step == 1 else f"{first}–{first + step - 1}"

    players: Counter[int] = Counter()
    for score, scorers in players_by_score.items():
        players[bar_of(score)] += scorers
    slot, tallest = 100 / count, max(players.values())
    return [
        Bar(
            label(index),
            players[index],
            is_marked=index == bar_of(marked),
            x=round(slot * (index + _BAR_GAP / 2), 2),
            width=round(slot * (1 - _BAR_GAP), 2),
            height=players[index] and max(_SHORTEST_BAR, round(100 * players[index] / tallest, 2)),
        )
        for index in range(count)
    ]


def _score_at(players_by_score: Mapping[int, int], share: float) -> int:
    scores = sorted(players_by_score)
    so_far = list(accumulate(players_by_score[score] for score in scores))
    return next(s for s, n in zip(scores, so_far, strict=True) if n >= share * so_far[-1])


class Point(NamedTuple):
    date: date
    value: int
    x: float
    y: float


class Trend(NamedTuple):
    points: list[Point]
    top: int
    bottom: int

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


def trend(values: Mapping[date, int], top: int, bottom: int) -> Trend:
    """A line over time. `top` may be the smaller number, so that better is always up."""
    first, last = min(values), max(values)
    points = [
        Point(
            on,
            value,
            x=_percent((on - first).days, (last - first).days),
            y=_percent(value - top, bottom - top),
        )
        for on, value in sorted(values.items())
    ]
    return Trend(points, top, bottom)


def series(values: Sequence[tuple[date, int]]) -> Trend:
    """A line in even steps, for values of which a day may have many. More is up."""
    top, bottom = max(value for _, value in values), min(value for _, value in values)
    points = [
        Point(on, value, x=_percent(step, len(values) - 1), y=_percent(value - top, bottom - top))
        for step, (on, value) in enumerate(values)
    ]
    return Trend(points, top, bottom)


def _percent(part: int, whole: int) -> float:
    return abs(round(100 * part / whole, 2)) if whole else 50


class Cell(NamedTuple):
    date: date
    played: bool
    x: int
    y: int


class Calendar(NamedTuple):
    cells: list[Cell]
    width: int = CALENDAR_WEEKS * _CELL
    height: int = 7 * _CELL

    @property
    def months(self) -> list[Cell]:
        """The first Monday of each month that has room for its name."""
        mondays = self.cells[::7][:-1]
        return [cell for cell in mondays if cell.date.day <= 7]

    @property
    def days_played(self) -> int:
        return sum(cell.played for cell in self.cells)


def calendar(played: Set[date], today: date) -> Calendar:
    """A column a week, Monday at the top, ending today."""
    length = (CALENDAR_WEEKS - 1) * 7 + today.isoweekday()
    days = [today - timedelta(days=back) for back in reversed(range(length))]
    return Calendar(
        [
            Cell(day, day in played, x=index // 7 * _CELL, y=index % 7 * _CELL)
            for index, day in enumerate(days)
        ]
    )
