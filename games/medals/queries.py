"""A player's medals. None is stored, so each follows a later ban or verdict."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Min
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.engine.rules import Rules
from games.leaderboards.periods import Period, day_of, month_of, week_of
from games.leaderboards.queries.leaderboards import Placing
from games.leaderboards.queries.placings import placings
from games.runs.queries.records import streak_lengths

STREAKS = (7, 30, 100, 365)
FIELD_FOR_A_TENTH = 20


class Kind(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"
    TENTH = "tenth"
    PERFECT = "perfect"
    STREAK = "streak"


_PODIUM = {1: Kind.GOLD, 2: Kind.SILVER, 3: Kind.BRONZE}


class Medal(NamedTuple):
    kind: Kind
    period: Period
    """The leaderboard's, or the day of the run."""
    days: int | None = None
    """A streak's length."""


def medal_for(placing: Placing) -> Kind | None:
    """What a place is worth once its leaderboard has closed. A place earns its best medal only."""
    is_in_tenth = placing.out_of >= FIELD_FOR_A_TENTH and placing.rank <= placing.out_of // 10
    return _PODIUM.get(placing.rank, Kind.TENTH if is_in_tenth else None)


def medals_of(player: Player, rules: Rules, within: Period | None = None) -> list[Medal]:
    """Newest first. With `within`, those of periods that ended in it."""
    if player.is_guest or player.is_banned:
        return []
    scores = dict(player.runs.rankable().filter(game=rules.name).values_list("day__date", "score"))
    medals = [
        Medal(Kind.PERFECT, day_of(on))
        for on, score in scores.items()
        if score == rules.perfect_score
    ]
    medals += [
        Medal(Kind.STREAK, day_of(on), length)
        for on, length in streak_lengths(player, rules.name).items()
        if length in STREAKS
    ]
    # A private player holds no place on a public leaderboard, so no place earns them a medal.
    closed = [] if player.is_private else _closed_periods(rules.name, scores)
    periods = [each for each in closed if _ends_in(each, within)]
    for period, placing in placings(player, rules.name, periods).items():
        if kind := medal_for(placing):
            medals.append(Medal(kind, period))
    kept = [medal for medal in medals if _ends_in(medal.period, within)]
    return sorted(kept, key=lambda medal: (medal.period.last, medal.period.first), reverse=True)


def _ends_in(period: Period, within: Period | None) -> bool:
    return within is None or within.first <= period.last <= within.last


def _closed_periods(game: str, dates: Iterable[date]) -> list[Period]:
    """The days, weeks and months that hold the dates and take no more runs."""
    open_days = Day.objects.filter(game=game, closes_at__gt=timezone.now())
    today = timezone.localdate()
    first_open = min(today, open_days.aggregate(first=Min("date", default=today))["first"])
    periods = {period_of(on) for on in dates for period_of in (day_of, week_of, month_of)}
    return [period for period in periods if period.last < first_open]
