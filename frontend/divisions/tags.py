from typing import NamedTuple

from django import template

register = template.Library()


class Look(NamedTuple):
    """The colours are here and in no stylesheet, because preview pictures draw the emblem too."""

    name: str
    face: str
    edge: str
    pips: str


LOOKS = {
    1: Look("Stone", "#7d8494", "#626773", "#ffffff"),
    2: Look("Amber", "#f29a1f", "#bd7818", "#4a2800"),
    3: Look("Jade", "#17a06f", "#127d57", "#ffffff"),
    4: Look("Ruby", "#dd2c5a", "#ac2246", "#ffffff"),
    5: Look("Diamond", "#6fd3f7", "#57a5c1", "#073a52"),
}


@register.filter
def tier_name(tier: int) -> str:
    return LOOKS[tier].name


@register.filter
def tier_look(tier: int) -> Look:
    return LOOKS[tier]
