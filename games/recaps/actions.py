"""Showing a recap on the first visit after its week is settled."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.divisions.actions.turning import turn_every_game
from games.engine.rules import GAMES
from games.infra.prepared import Prepared, Slot
from games.recaps.models import ShownRecap
from games.recaps.queries import latest_settled_monday

VISIT = timedelta(minutes=30)
"""A reload or a second tab is the same visit, so it shows the recap still."""


def show_due_recap(player: Player) -> date | None:
    """The Monday of the week whose recap this visit opens on, if any."""
    if player.is_guest:
        return None
    turn_every_game(player)
    monday = latest_settled_monday(player)
    if monday is None:
        return None
    shown, now = _shown.first(player.pk), timezone.now()
    if shown is None or shown.monday < monday:
        fields = {"monday": monday, "shown_at": now, "is_closed": False}
        ShownRecap.objects.update_or_create(player=player, defaults=fields)
        return monday
    if shown.is_closed or now - shown.shown_at > VISIT:
        return None
    since = player.runs.filter(game__in=GAMES, begins_at__gt=shown.shown_at)
    return None if since.exists() else monday


@Prepared
def _shown(player_id: Slot) -> QuerySet[ShownRecap]:
    return ShownRecap.objects.filter(player=player_id)


def close_recap(player: Player, monday: date) -> None:
    """A page that was left open closes only the recap that it showed."""
    ShownRecap.objects.filter(player=player, monday=monday).update(is_closed=True)
