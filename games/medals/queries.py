"""A player's medals. Each follows a later ban or verdict at once."""

from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, QuerySet, Subquery, Value
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.engine.rules import Rules
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import Entry
from games.leaderboards.periods import Period, Span, day_of, parse_period, periods_of
from games.leaderboards.queries.leaderboards import Placing
from games.leaderboards.queries.placings import placings
from games.leaderboards.scoring import own_board
from games.medals.models import Award, Ceremony, LateChange
from games.runs.queries.records import played_days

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
_TELLING_ORDER = {Kind.PERFECT: 0, Kind.STREAK: 1}
_SPANS = (Span.DAY, Span.WEEK, Span.MONTH)
_DAY = timedelta(days=1)
_LONGEST_OPEN = timedelta(days=7)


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
    days = played_days(player, rules.name)
    medals = [
        *_from_leaderboards(player, rules, within),
        *(Medal(Kind.STREAK, day_of(on), n) for n in STREAKS for on in days.days_reaching(n)),
    ]
    kept = [medal for medal in medals if _ends_in(medal.period, within)]
    kept.sort(key=lambda medal: _TELLING_ORDER.get(medal.kind, len(_TELLING_ORDER)))
    return sorted(kept, key=lambda medal: (medal.period.last, medal.period.first), reverse=True)


def last_closed_date(game: str) -> date:
    """Periods that have ended by then take no more runs."""
    today = timezone.localdate()
    (first_open,) = _first_open.first(game, today - _LONGEST_OPEN, timezone.now()) or (today,)
    return min(today, first_open) - timedelta(days=1)


def periods_between(first: date, last: date) -> set[Period]:
    """The days, weeks and months that hold any of these dates."""
    dates = (first + timedelta(days=step) for step in range((last - first).days + 1))
    return {period for on in dates for period in periods_of(on) if period.span in _SPANS}


def period_with_medals(board: str) -> Period | None:
    """That of a day's, week's or month's leaderboard, or of the private players' beside it."""
    slug = board.split("/")[1]
    return _period_named(slug) if slug[:1].isdigit() else None


_period_named = lru_cache(maxsize=4096)(parse_period)


def _from_leaderboards(player: Player, rules: Rules, within: Period | None) -> list[Medal]:
    game = rules.name
    # Read before the awards, so that any which are being made again just now are left out.
    ceremony = _ceremony(game)
    if not ceremony:
        boards = player.entries.filter(board__startswith=f"{game}/").values_list("board", flat=True)
        periods = set(filter(None, map(period_with_medals, boards)))
        return _worked_out(player, rules, periods, within)
    awarded_until, today = ceremony[0][0], timezone.localdate()
    unawarded = {_period_named(slug) for _, slug in ceremony if slug}
    # The open day may be dated tomorrow, for a while after the site's time zone has changed.
    unawarded |= periods_between(min(awarded_until + _DAY, today), today + _DAY)
    awards = (Medal(Kind(kind), _period_named(slug)) for kind, slug in _awards(player.pk, game))
    return [
        *(award for award in awards if award.period not in unawarded),
        *_worked_out(player, rules, unawarded, within),
    ]


def _worked_out(
    player: Player, rules: Rules, periods: set[Period], within: Period | None
) -> list[Medal]:
    game, today = rules.name, timezone.localdate()
    wanted = [each for each in periods if _ends_in(each, within)]
    days = {own_board(game, e, player.is_private): e for e in wanted if e.span is Span.DAY}
    medals = []
    if days and rules.perfect_score is not None:
        perfect = _with_score(player.pk, list(days), rules.perfect_score)
        medals += [Medal(Kind.PERFECT, days[board]) for (board,) in perfect]
    # A private player holds no place on a public leaderboard, so no place earns them a medal.
    if not player.is_private and any(each.last < today for each in wanted):
        closed_by = last_closed_date(game)
        places = placings(player, game, [each for each in wanted if each.last <= closed_by])
        medals += [Medal(kind, each) for each, at in places.items() if (kind := medal_for(at))]
    return medals


def _ends_in(period: Period, within: Period | None) -> bool:
    return within is None or within.first <= period.last <= within.last


@Prepared
def _ceremony(game: Slot) -> QuerySet[Ceremony, Any]:
    """How far the game's awards reach, beside each period with a late change."""
    ceremony = Ceremony.objects.filter(game=game)
    changes = LateChange.objects.filter(Exists(ceremony), game=game)
    return ceremony.values_list("last", Value("")).union(
        changes.values_list(Subquery(ceremony.values("last")), "period")
    )


@Prepared
def _awards(player_id: Slot, game: Slot) -> QuerySet[Award, tuple[str, str]]:
    return Award.objects.filter(player=player_id, game=game).values_list("kind", "period")


@Prepared
def _with_score(player_id: Slot, boards: Slot, score: Slot) -> QuerySet[Entry, tuple[str]]:
    entries = Entry.objects.filter(player=player_id, board__in=boards, score=score)
    return entries.values_list("board")


@Prepared
def _first_open(game: Slot, since: Slot, now: Slot) -> QuerySet[Day, tuple[date]]:
    days = Day.objects.filter(game=game, date__gte=since, closes_at__gt=now)
    return days.order_by("date").values_list("date")[:1]
