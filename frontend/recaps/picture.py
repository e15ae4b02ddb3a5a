"""A recap's preview picture: a slab for each game, with figures and marks alone."""

from collections.abc import Sequence

from frontend.pictures.cards import card, colours_of
from games.leaderboards.periods import Period
from games.recaps.queries import GameRecap

_MOST_SLABS = 2
_SLAB_STEP, _FIRST_TOP, _LONE_TOP = 222, 172, 250


def recap_card(week: Period, recaps: Sequence[GameRecap]) -> str:
    top = _FIRST_TOP if len(recaps) > 1 else _LONE_TOP
    slabs = [
        (top + place * _SLAB_STEP, recap, colours_of(recap.rules.name))
        for place, recap in enumerate(recaps[:_MOST_SLABS])
    ]
    return card("recaps/card.svg", "", week=week, slabs=slabs)
