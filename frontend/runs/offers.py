"""What to offer a visitor next, so that no page offers a daily that they have played."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.actions.days import today
from games.engine.rules import Rules
from games.runs.actions.settling import settle
from games.runs.models import Mode
from games.runs.queries.runs import counting_run


class Offer(NamedTuple):
    mode: Mode
    label: str


def next_offer(player: Player | None, rules: Rules) -> Offer:
    run = counting_run.first(player.pk, today(rules.name).pk) if player else None
    game = {"game": rules.label}
    if run is None:
        return Offer(Mode.DAILY, _("Play today’s %(game)s") % game)
    if settle(run).ended_at is None:
        return Offer(Mode.DAILY, _("Continue today’s %(game)s") % game)
    return Offer(Mode.PRACTICE, _("Practise %(game)s") % game)
