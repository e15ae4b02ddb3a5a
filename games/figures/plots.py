"""The geometry of a plot of stacked columns. It is drawn in its own units and then stretched."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

from games.figures.queries import Table

SLOT = 10
HEIGHT = 1000
_MOST_WITH_GAPS = 100
_SHORTEST = 8  # One beside thousands must still show.


class Block(NamedTuple):
    series: str
    value: int
    y: int
    height: int


class Column(NamedTuple):
    label: date | int
    x: int
    blocks: list[Block]


class Plot(NamedTuple):
    columns: list[Column]
    top: int
    known: int
    """How many of the first columns are known. The rest are too young."""

    @property
    def width(self) -> int:
        return SLOT * len(self.columns)

    @property
    def column_width(self) -> int:
        return SLOT - 2 if len(self.columns) <= _MOST_WITH_GAPS else SLOT

    @property
    def known_width(self) -> int:
        return SLOT * self.known

    @property
    def ticks(self) -> list[tuple[int, int]]:
        """Each rule's value, and how far down it is in percent."""
        return [(self.top, 0), (self.top // 2, 50), (0, 100)]


def stacked(table: Table, *series: str) -> Plot:
    """Columns of a table, the first at the bottom."""
    return _plot(list(table.rows), {name: table.column(name) for name in series})


def shares(table: Table, part: str, whole: str) -> Plot:
    """One column of a table as a percentage of another."""
    pairs = zip(table.column(part), table.column(whole), strict=True)
    values = [some and percent(some, total or 0) for some, total in pairs]
    return _plot(list(table.rows), {"share": values}, top=100)


def percent(part: int, whole: int) -> int:
    return (200 * part + whole) // (2 * whole)


def _plot(
    labels: Sequence[date | int], series: Mapping[str, Sequence[int | None]], top: int = 0
) -> Plot:
    stacks = list(zip(*series.values(), strict=True))
    top = top or _round_up(max((sum(filter(None, stack)) for stack in stacks), default=0))
    columns = []
    for index, (label, stack) in enumerate(zip(labels, stacks, strict=True)):
        blocks, y = [], HEIGHT
        for name, value in zip(series, stack, strict=True):
            if value:
                height = max(_SHORTEST, round(HEIGHT * value / top))
                y -= height
                blocks.append(Block(name, value, y, height))
        columns.append(Column(label, SLOT * index, blocks))
    return Plot(columns, top, known=sum(None not in stack for stack in stacks))


def _round_up(most: int) -> int:
    """A round number whose half is whole."""
    tops: Iterator[int] = (
        step * 10**power for power in count() for step in (2, 3, 4, 6, 8, 10, 16)
    )
    return next(top for top in tops if top >= most and top % 2 == 0)
