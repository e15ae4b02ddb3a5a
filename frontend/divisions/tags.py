from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.divisions.models import DivisionSeat
from games.divisions.tiers import Zone

register = template.Library()


class Look(NamedTuple):
    """The colours are here and in no stylesheet, because preview pictures draw the emblem too."""

    name: str
    """In English. Players are shown `tier_name`."""
    face: str
    edge: str
    pips: str


LOOKS = {
    # Translators: The name of tier 1 of the 5 that divisions have.
    1: Look(gettext_noop("Stone"), "#7d8494", "#626773", "#ffffff"),
    # Translators: The name of tier 2 of the 5 that divisions have.
    2: Look(gettext_noop("Amber"), "#f29a1f", "#bd7818", "#4a2800"),
    # Translators: The name of tier 3 of the 5 that divisions have.
    3: Look(gettext_noop("Jade"), "#17a06f", "#127d57", "#ffffff"),
    # Translators: The name of tier 4 of the 5 that divisions have.
    4: Look(gettext_noop("Ruby"), "#dd2c5a", "#ac2246", "#ffffff"),
    # Translators: The name of tier 5 of the 5 that divisions have.
    5: Look(gettext_noop("Diamond"), "#6fd3f7", "#57a5c1", "#073a52"),
}


@register.filter
def tier_name(tier: int) -> str:
    return _(LOOKS[tier].name)


@register.filter
def tier_change(seat: DivisionSeat) -> str:
    """Where a settled week has left its player."""
    if seat.moved is Zone.UP:
        # Translators: Promoted to a tier, such as Amber. Write "the tier" if that saves inflecting.
        words = _("Up to %(tier)s")
    elif seat.moved is Zone.DOWN:
        # Translators: Relegated to a tier, such as Amber.
        words = _("Down to %(tier)s")
    else:
        # Translators: Staying in a tier, such as Amber.
        words = _("Still %(tier)s")
    return words % {"tier": tier_name(seat.next_tier or seat.tier)}


@register.filter
def tier_look(tier: int) -> Look:
    return LOOKS[tier]
