"""A player's week in brief. It holds nothing that their profile does not show to anyone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Exists, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.divisions.models import DivisionSeat, DivisionWeek
from games.engine.rules import GAMES, Rules
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import Entry
from games.leaderboards.periods import Period, days_of, week_of
from games.leaderboards.scoring import board_name
from games.medals.queries import Medal, medals_of
from games.ratings.queries import rated_runs
from games.training.queries import Habit, habits_of


class BestDay(NamedTuple):
    on: date
    score: int | None


class RatingAfter(NamedTuple):
    value: int
    change: int | None
    """None if they had no rating when the week began."""


@dataclass(frozen=True)
class GameRecap:
    rules: Rules
    seat: DivisionSeat
    points: int
    played: list[tuple[date, bool]]
    best_day: BestDay
    rating: RatingAfter | None
    mistake: Habit | None
    medals: list[Medal]


def latest_settled_monday(player: Player) -> date | None:
    """The last week in which the player had a rank, once that week is settled in every game."""
    latest = _latest_ranks(player.pk, most=len(GAMES))
    if not latest:
        return None
    monday = latest[0][1]
    # A verdict may since have removed all their runs of that week.
    boards = [board_name(game, week_of(on)) for game, on in latest if on == monday]
    return monday if _rows_once_settled(player.pk, boards, list(GAMES), monday) else None


@Prepared
def _latest_ranks(player_id: Slot, *, most: int) -> QuerySet[DivisionSeat, tuple[str, date]]:
    seats = DivisionSeat.objects.filter(player=player_id, rank__isnull=False)
    return seats.order_by("-monday").values_list("game", "monday")[:most]


@Prepared
def _rows_once_settled(
    player_id: Slot, boards: Slot, games: Slot, monday: Slot
) -> QuerySet[Entry, tuple[str]]:
    unsettled = DivisionWeek.objects.filter(game__in=games, monday=monday, is_settled=False)
    entries = Entry.objects.filter(~Exists(unsettled), player=player_id, board__in=boards)
    return entries.values_list("board")


def _is_settled(monday: date) -> bool:
    weeks = DivisionWeek.objects.filter(game__in=GAMES, monday=monday)
    return not weeks.filter(is_settled=False).exists()


def recap_of(player: Player, week: Period) -> list[GameRecap]:
    """One for each game in which the player finished the week with a rank, once all are settled."""
    if not _is_settled(week.first):
        return []
    seats = player.division_seats.filter(monday=week.first, rank__isnull=False)
    by_game = {seat.game: seat for seat in seats}
    recaps = [_recap(player, GAMES[game], by_game[game], week) for game in GAMES if game in by_game]
    return [recap for recap in recaps if recap]


def _recap(player: Player, rules: Rules, seat: DivisionSeat, week: Period) -> GameRecap | None:
    periods = {board_name(rules.name, period): period for period in (week, *days_of(week))}
    entries: dict[Period, Entry] = {
        periods[entry.board]: entry for entry in player.entries.filter(board__in=periods)
    }
    total = entries.pop(week, None)
    if total is None:  # Their runs have been removed since.
        return None
    best = min(entries, key=lambda day: entries[day].sort_key)
    began, ended = _midnight(week.first), _midnight(week.last + timedelta(days=1))
    habits = [habit for habit in habits_of(player, rules, (began, ended)) if habit.times]
    return GameRecap(
        rules,
        seat,
        points=total.points,
        played=[(day.first, day in entries) for day in days_of(week)],
        best_day=BestDay(best.first, entries[best].score),
        rating=_rating(player, rules.name, began, ended),
        mistake=habits[0] if habits else None,
        medals=medals_of(player, rules, within=week),
    )


def _rating(player: Player, game: str, began: datetime, ended: datetime) -> RatingAfter | None:
    values = rated_runs(player.pk, game).values_list("value", flat=True)
    before, after = (values.filter(at__lt=moment).first() for moment in (began, ended))
    if after is None:
        return None
    return RatingAfter(round(after), None if before is None else round(after) - round(before))


def _midnight(on: date) -> datetime:
    return datetime.combine(on, time.min, timezone.get_default_timezone())
