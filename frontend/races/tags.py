from typing import Any

from django import template
from django.utils.translation import gettext as _

from games.accounts.names import GUEST_PREFIX
from games.leaderboards.queries.leaderboards import Placing
from games.races.models import Ghost
from games.races.queries.ghosts import Mark, ghost_name, named_player, outcome_against
from games.races.queries.races import racers_of, standings
from games.runs.models import Mode, Run

register = template.Library()


@register.filter
def short_name(name: str) -> str:
    """A guest's long name, cut down to what tells guests in one room apart."""
    # Translators: code is four letters and digits.
    return _("Guest %(code)s") % {"code": name[-4:]} if name.startswith(GUEST_PREFIX) else name


@register.filter
def spaced_code(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))


@register.simple_tag
def race_place(run: Run) -> Placing | None:
    """Where the run came, once its race has finished."""
    if run.race is None or run.race.finished_at is None:
        return None
    shown = standings(run.rules, racers_of([run.race])[run.race.pk], run.race.heat_of(run.pk))
    return next((Placing(rank, len(shown)) for rank, each in shown if each.run_id == run.pk), None)


@register.simple_tag
def ghost_result(run: Run) -> dict[str, Any] | None:
    ghost = Ghost.objects.filter(run=run).first() if run.mode == Mode.GHOST else None
    if ghost is None:
        return None
    return {
        "name": ghost_name(ghost),
        "is_named": named_player(ghost) is not None,
        "recorded": ghost.recorded,
        "outcome": outcome_against(ghost),
        "end": Mark(**ghost.pace[-1]),
    }
