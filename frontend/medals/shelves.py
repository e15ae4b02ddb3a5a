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
    piles: dict[tuple[object, ...], list[Medal]] = {}
    for medal in medals:
        piles.setdefault((medal.kind, medal.period.span, medal.days), []).append(medal)
    return sorted((Pile(alike[0], len(alike)) for alike in piles.values()), key=_rarity)


def _rarity(pile: Pile) -> tuple[int, ...]:
    kind, period, days = pile.latest
    return list(Kind).index(kind), -list(Span).index(period.span), -(days or 0)
