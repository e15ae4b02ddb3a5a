"""Giving a seat to each player on a week's leaderboard."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.divisions.models import Division, DivisionSeat, DivisionWeek
from games.divisions.queries import players_by_tier_before, tiers_before
from games.divisions.tiers import SEATS, open_tiers
from games.infra.batching import paced_batches
from games.infra.inserting import insert_rows, or_update
from games.infra.jobs import Queue, job
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import Entry
from games.leaderboards.periods import Period, week_of
from games.leaderboards.scoring import board_name

PLAYERS_A_BATCH = 600

_SEAT_COLUMNS = ("player_id", "game", "monday", "division_id", "tier")


@transaction.atomic(savepoint=False)
def seat_players(game: str, period: Period, player_ids: Sequence[int]) -> None:
    """Seat those who have no seat in the week, unless it is settled or older than divisions."""
    week = lock_week(game, period)
    # Sunday's runs can still end on Monday.
    if week is None and timezone.localdate() <= period.last + timedelta(days=1):
        week = open_week(game, period)
    if week and not week.is_settled:
        _seat_newcomers(week, player_ids)


def lock_week(game: str, period: Period) -> DivisionWeek | None:
    return _locked_week.first(game, str(period.first))


@transaction.atomic(savepoint=False)
def open_week(game: str, period: Period) -> DivisionWeek:
    """Create and lock the week. Its leaderboard has rows already if the site was just upgraded."""
    tiers = open_tiers(players_by_tier_before(game, period.first))
    week, is_new = DivisionWeek.objects.select_for_update(no_key=True).get_or_create(
        game=game, monday=period.first, defaults={"open_tiers": tiers}
    )
    if is_new:
        waiting = list(_on_the_leaderboard(game, period)[: PLAYERS_A_BATCH + 1])
        _seat_newcomers(week, waiting)
        if len(waiting) > PLAYERS_A_BATCH:
            seat_everyone.enqueue(game)
    return week


@job(Queue.STANDINGS)
def seat_everyone(game: str) -> None:
    """Seat this week's players whose rows came unannounced: before an upgrade, or in bulk."""
    period = week_of(timezone.localdate())
    for batch in paced_batches(list(_on_the_leaderboard(game, period)), PLAYERS_A_BATCH):
        seat_players(game, period, batch)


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
    rows = list(seats.values_list("player", "tier", "division", "division__tier"))
    tiers = tiers_before([player_id for player_id, *_ in rows], week.game, week.monday)
    staying, leaving = [], {}
    freed: Counter[int] = Counter()
    for player_id, old_tier, division_id, seated_tier in rows:
        tier = tiers.get(player_id, old_tier)
        if week.seated_tier(tier) != seated_tier:
            leaving[player_id] = tier
            freed[division_id] += 1
        elif tier != old_tier:
            staying.append((player_id, division_id, tier))
    for division_id, count in freed.items():
        Division.objects.filter(pk=division_id).update(taken=F("taken") - count)
    _store_seats(week, staying + _find_seats(week, leaving))


def _seat_newcomers(week: DivisionWeek, player_ids: Sequence[int]) -> None:
    seated = {pk for (pk,) in _seated(list(player_ids), week.game, str(week.monday))}
    if newcomers := [pk for pk in player_ids if pk not in seated]:
        _store_seats(week, _find_seats(week, tiers_before(newcomers, week.game, week.monday)))


def _find_seats(week: DivisionWeek, tiers: dict[int, int]) -> list[tuple[int, int, int]]:
    """Fill the oldest divisions first. Gives each player's id, division id and own tier."""
    waiting = defaultdict(list)
    for player_id, tier in sorted(tiers.items()):
        waiting[week.seated_tier(tier)].append(player_id)
    seats = []
    for seated_tier, queue in waiting.items():
        with_room = iter(_with_room(week.pk, seated_tier))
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


def _on_the_leaderboard(game: str, period: Period) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(board=board_name(game, period))
    return entries.order_by("player").values_list("player", flat=True)


@Prepared
def _locked_week(game: Slot, monday: Slot) -> QuerySet[DivisionWeek]:
    return DivisionWeek.objects.filter(game=game, monday=monday).select_for_update(no_key=True)


@Prepared
def _seated(player_ids: Slot, game: Slot, monday: Slot) -> QuerySet[DivisionSeat, Any]:
    seats = DivisionSeat.objects.filter(player__in=player_ids, game=game, monday=monday)
    return seats.values_list("player")


@Prepared
def _with_room(week_id: Slot, tier: Slot) -> QuerySet[Division]:
    divisions = Division.objects.filter(week=week_id, tier=tier, taken__lt=SEATS, is_settled=False)
    return divisions.order_by("pk")
