"""Giving a seat to each player on a week's leaderboard.

A run's end reserves the seat, which takes one statement and no lock. Whoever is about to read a
division, or else a task, then finds divisions for all the reserved seats at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.divisions.models import Division, DivisionSeat, DivisionWeek
from games.divisions.queries import players_by_tier_before, tiers_before
from games.divisions.tiers import SEATS, open_tiers
from games.infra.batching import paced_batches
from games.infra.inserting import insert_rows, or_update
from games.infra.jobs import Queue, job
from games.leaderboards.models import Entry
from games.leaderboards.periods import Period, week_of
from games.leaderboards.scoring import board_name
from games.leaderboards.signals import WeekEntry

PLAYERS_A_BATCH = 600

_SEAT_COLUMNS = ("player_id", "game", "monday", "division_id", "tier")


def reserve_seats(entries: Iterable[WeekEntry]) -> None:
    rows = [(player_id, game, str(week.first)) for game, week, player_id in entries]
    insert_rows(DivisionSeat, _SEAT_COLUMNS[:3], rows, "ON CONFLICT DO NOTHING")


def seat_waiting_players(game: str, first: Player | None = None) -> bool:
    """Find divisions for the reserved seats, and say whether that is done.

    If there are too many for a request, a job gets all but those of `first`.
    """
    waiting = _waiting(game)
    seats = list(waiting[: PLAYERS_A_BATCH + 1])
    if len(seats) <= PLAYERS_A_BATCH:
        _seat(game, seats)
        return True
    if first:
        _seat(game, list(waiting.filter(player=first)))
    if not seat_crowd.is_enqueued(game):
        seat_crowd.enqueue(game)
    return False


@job(Queue.STANDINGS)
def seat_crowd(game: str) -> None:
    for batch in paced_batches(list(_waiting(game)), PLAYERS_A_BATCH):
        _seat(game, batch)


@job(Queue.STANDINGS)
def seat_everyone(game: str) -> None:
    """Seat this week's players whose rows were loaded in bulk, and so were not announced."""
    period = week_of(timezone.localdate())
    entries = Entry.objects.filter(board=board_name(game, period))
    for batch in paced_batches(sorted(entries.values_list("player", flat=True)), PLAYERS_A_BATCH):
        reserve_seats(WeekEntry(game, period, player_id) for player_id in batch)
        _seat(game, [(period.first, player_id) for player_id in batch])


def lock_week(game: str, period: Period) -> DivisionWeek | None:
    weeks = DivisionWeek.objects.select_for_update(no_key=True)
    return weeks.filter(game=game, monday=period.first).first()


@transaction.atomic(savepoint=False)
def open_week(game: str, period: Period) -> DivisionWeek:
    """Create and lock the week."""
    tiers = open_tiers(players_by_tier_before(game, period.first))
    week, _ = DivisionWeek.objects.select_for_update(no_key=True).get_or_create(
        game=game, monday=period.first, defaults={"open_tiers": tiers}
    )
    return week


def reseat_early_players(week: DivisionWeek) -> None:
    """Move those who were seated before the week before was settled, if that changed their tier."""
    week.open_tiers = open_tiers(players_by_tier_before(week.game, week.monday))
    week.save(update_fields=["open_tiers"])  # This also waits for whoever is being seated.
    seats = DivisionSeat.objects.filter(division__week=week, next_tier=None)
    for batch in paced_batches(list(seats.values_list("pk", flat=True)), PLAYERS_A_BATCH):
        with transaction.atomic():
            lock_week(week.game, week.period)
            _reseat(week, seats.filter(pk__in=batch))


def _reseat(week: DivisionWeek, seats: QuerySet[DivisionSeat]) -> None:
    locked = seats.select_for_update(no_key=True, of=["self"])
    rows = list(locked.values_list("player", "tier", "division", "division__tier"))
    tiers = tiers_before([player_id for player_id, *_ in rows], week.game, week.monday)
    staying, leaving = [], {}
    freed: Counter[int] = Counter()
    for player_id, old_tier, division_id, seated_tier in rows:
        tier = tiers[player_id]
        if week.seated_tier(tier) != seated_tier:
            leaving[player_id] = tier
            freed[division_id] += 1
        elif tier != old_tier:
            staying.append((player_id, division_id, tier))
    for division_id, count in freed.items():
        Division.objects.filter(pk=division_id).update(taken=F("taken") - count)
    _store_seats(week, staying + _find_seats(week, leaving))


def _waiting(game: str) -> QuerySet[DivisionSeat, tuple[date, int]]:
    """Each reserved seat's Monday and player id, in the order of arrival."""
    seats = DivisionSeat.objects.filter(game=game, division=None)
    return seats.order_by("monday", "pk").values_list("monday", "player")


def _seat(game: str, waiting: Sequence[tuple[date, int]]) -> None:
    for monday, own in groupby(waiting, key=itemgetter(0)):
        period, player_ids = week_of(monday), [player_id for _, player_id in own]
        seats = DivisionSeat.objects.filter(player__in=player_ids, game=game, monday=monday)
        with transaction.atomic():
            week = lock_week(game, period)
            if DivisionWeek.objects.filter(game=game, monday__gte=monday, is_settled=True).exists():
                seats.filter(division=None).delete()  # A verdict came too late for that week.
            else:
                _fill(week or open_week(game, period), seats)


def _fill(week: DivisionWeek, seats: QuerySet[DivisionSeat]) -> None:
    """Call with the week locked. The seats are locked too, as their players may be leaving."""
    rows = seats.select_for_update(no_key=True).values_list("pk", "player", "division")
    newcomers = [player_id for _, player_id, division_id in sorted(rows) if division_id is None]
    _store_seats(week, _find_seats(week, tiers_before(newcomers, week.game, week.monday)))


def _find_seats(week: DivisionWeek, tiers: dict[int, int]) -> list[tuple[int, int, int]]:
    """Fill the oldest divisions first. Gives each player's id, division id and own tier."""
    waiting = defaultdict(list)
    for player_id, tier in tiers.items():
        waiting[week.seated_tier(tier)].append(player_id)
    seats = []
    for seated_tier, queue in waiting.items():
        divisions = week.divisions.filter(tier=seated_tier, taken__lt=SEATS, is_settled=False)
        with_room = iter(divisions.order_by("pk"))
        while queue:
            division = next(with_room, None) or Division(week=week, tier=seated_tier)
            room = SEATS - division.taken
            admitted, queue = queue[:room], queue[room:]
            division.taken += len(admitted)
            division.save()
            seats += [(player_id, division.pk, tiers[player_id]) for player_id in admitted]
    return seats


def _store_seats(week: DivisionWeek, seats: Sequence[tuple[int, int, int]]) -> None:
    rows = [(player_id, week.game, str(week.monday), *rest) for player_id, *rest in seats]
    moving = or_update("player_id, game, monday", ("division_id", "tier"))
    insert_rows(DivisionSeat, _SEAT_COLUMNS, rows, moving)
