"""A player's runs on past days."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.engine.rules import GAMES
from games.infra.prepared import Prepared, Slot
from games.runs.models import Mode, Run

_DAY = timedelta(days=1)
_LONGEST_AGO = timedelta(days=4)  # A change of time zone can make a day last two.


def ended_runs(player: Player | None, days: QuerySet[Day]) -> list[Run]:
    """The player's runs on these days that have something to review, newest first."""
    if player is None:
        return []
    reviewable = player.runs.filter(day__in=days, ended_at__isnull=False, number__gt=0)
    return list(reviewable.select_related("day").defer("log").order_by("-begins_at"))


def yesterdays_runs(player: Player | None) -> list[Run]:
    if player is None:
        return []
    now = timezone.now()
    return _dailies_since(player.pk, list(GAMES), now - _LONGEST_AGO, now - _DAY, now)


@Prepared
def _dailies_since(
    player_id: Slot, games: Slot, since: Slot, day_ago: Slot, now: Slot
) -> QuerySet[Run]:
    """Ended dailies of the days that ended in the last 24 hours. `since` is for the index."""
    dailies = Run.objects.filter(player=player_id, game__in=games, begins_at__gt=since)
    reviewable = dailies.filter(mode=Mode.DAILY, ended_at__isnull=False, number__gt=0)
    of_yesterday = reviewable.filter(day__ends_at__gt=day_ago, day__ends_at__lte=now)
    return of_yesterday.select_related("day").defer("log").order_by("-begins_at")
