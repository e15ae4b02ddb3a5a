"""A player's medals as their profile sets them out: like ones together, the rarest first."""

from collections.abc import Iterable
from typing import NamedTuple

from games.leaderboards.periods import Span
from games.medals.queries import Kind, Medal


class Pile(NamedTuple):
    latest: Medal
    times: int


def shelf(medals: Iterable[Medal]) -> list[Pile]:
    """The medals must come newest first."""
    piles: dict[tuple[int, ...], list[Medal]] = {}
    for medal in medals:
        order = (list(Kind).index(medal.kind), -list(Span).index(medal.period.span))
        piles.setdefault((*order, -(medal.days or 0)), []).append(medal)
    return [Pile(alike[0], len(alike)) for _, alike in sorted(piles.items())]
