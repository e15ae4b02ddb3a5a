"""What a player's results are worth on each leaderboard. Plain Python, with no database."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple, Self

from games.engine.rules import Rules
from games.leaderboards.periods import (
    ALL_TIME,
    BEST,
    SUMMED_SPANS,
    Period,
    Span,
    day_of,
    form_until,
    periods_of,
)

DAYS_COUNTED = {Span.WEEK: 5, Span.MONTH: 20, Span.FORM: 20}

# Room for 34 years of solving time below the merit, and for 8 million points above it.
TIME_BITS = 40

_PLACE = struct.Struct(">QQ")
_SIGN = 1 << 63


def sort_key(merit: int, time_ms: int) -> int:
    """One number that orders rows: smaller is better, and equal shares a rank."""
    return (-merit << TIME_BITS) + time_ms


def merit_of(key: int) -> int:
    return -(key >> TIME_BITS)


@lru_cache(maxsize=4096)
def board_name(game: str, period: Period) -> str:
    """What the database calls a leaderboard."""
    return f"{game}/{period.slug}"


def private_board(board: str) -> str:
    """Private players' rows are kept under this name, which only a league's leaderboards read."""
    return f"{board}/p"


def own_board(game: str, period: Period, is_private: bool) -> str:
    """The name under which a player's row is kept."""
    board = board_name(game, period)
    return private_board(board) if is_private else board


class Place(NamedTuple):
    """Where a row is listed. The player's id fixes the order of rows that share a rank."""

    sort_key: int
    player_id: int

    def pack(self) -> bytes:
        """Sixteen bytes that sort as the places do."""
        return _PLACE.pack(self.sort_key + _SIGN, self.player_id)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        key, player_id = _PLACE.unpack(packed)
        return cls(key - _SIGN, player_id)


class DayResult(NamedTuple):
    on: date
    run_id: str
    score: int
    time_ms: int
    generator: str
    """Empty for a curated set."""


class Standing(NamedTuple):
    """A player's row on a leaderboard, before it is compared with anyone else's."""

    sort_key: int
    points: int
    time_ms: int
    score: int | None = None
    run_id: str | None = None


def standing_of(rules: Rules, run_id: str, score: int, time_ms: int) -> Standing:
    """What one run is worth."""
    key = sort_key(rules.merit(score), time_ms)
    return Standing(key, rules.points(score), time_ms, score, run_id)


def standings(
    rules: Rules, results: Iterable[DayResult], today: date | None = None
) -> dict[Period, Standing]:
    """One player's standing in every period in which they have one. Form needs `today`."""
    form = form_until(today) if today else None
    days: defaultdict[Period, list[Standing]] = defaultdict(list)
    for on, run_id, score, time_ms, generator in results:
        day = standing_of(rules, run_id, score, time_ms)
        for period in periods_of(on):
            if generator or period.span is not Span.BEST:
                days[period].append(day)
        if form and form.first <= on <= form.last:
            days[form].append(day)
    return {period: combine(period.span, played) for period, played in days.items()}


def with_day(
    rules: Rules,
    own: Mapping[Period, Standing],
    result: DayResult,
    summed: Mapping[Period, Sequence[Period]],
) -> dict[Period, Standing]:
    """What a new day's result changes of a player's standings, as `standings` would have them.

    `summed` has the days of its week, its month and the form leaderboard. `own` must hold the
    player's standings on those days, over all time and on Best.
    """
    day = standing_of(rules, result.run_id, result.score, result.time_ms)
    changed = {day_of(result.on): day}
    for period, its_days in summed.items():
        if period.first <= result.on <= period.last:
            earlier = [standing for each in its_days if (standing := own.get(each))]
            changed[period] = combine(period.span, [*earlier, day])
    for period in (ALL_TIME, BEST) if result.generator else (ALL_TIME,):
        changed[period] = combine(period.span, [own[period], day] if period in own else [day])
    return changed


def combine(span: Span, days: list[Standing]) -> Standing:
    """A standing over a span, from those of its days."""
    if span not in SUMMED_SPANS:
        return min(days)
    if len(days) > DAYS_COUNTED.get(span, len(days)):
        days = sorted(days, key=lambda day: (-day.points, day.time_ms))[: DAYS_COUNTED[span]]
    points = time_ms = 0
    for day in days:
        points += day.points
        time_ms += day.time_ms
    return Standing(sort_key(points, time_ms), points, time_ms)
