"""The week's turn: settling who goes up and down. It follows from timestamps, and needs no worker.

Each batch of divisions is settled in a transaction that marks them so. A turn that is cut short,
or that two processes take at once, therefore moves everybody once.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.divisions.actions.seating import (
    lock_week,
    open_week,
    reseat_early_players,
    seat_crowd,
    seat_waiting_players,
)
from games.divisions.models import Division, DivisionSeat, DivisionWeek
from games.divisions.queries import Table, table_of
from games.divisions.tiers import next_tier
from games.engine.rules import GAMES
from games.infra.batching import paced_batches
from games.infra.clock import from_ms
from games.infra.jobs import Queue, job
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import Entry
from games.leaderboards.periods import week_of
from games.leaderboards.scoring import board_name
from games.runs.actions.settling import (
    BACKLOG,
    settle_backlog,
    settle_overdue,
    settled_open_runs,
    settling_cutoff,
)
from games.runs.models import Run
from games.runs.queries.runs import overdue_ids
from games.trust.queries import awaits_checks

DIVISIONS_A_BATCH = 20


def settled_table(player: Player, game: str) -> Table | None:
    """The player's division of this week, with their own overdue runs counted."""
    settled_open_runs(player)
    turn_weeks(game, player)
    return table_of(player, game, timezone.localdate())


def turn_weeks(game: str, reader: Player | None = None) -> None:
    """Seat whoever is waiting, and settle the weeks that are over. Call it before any read.

    A job gets what is too much for a request, but the reader's own seat is always found.
    """
    if _up_to_date([game], _this_monday()) or not seat_waiting_players(game, reader):
        return
    for week in _past_weeks(game):
        if not _has_closed(week):
            return
        is_large = week.divisions.all()[DIVISIONS_A_BATCH:].exists()
        if is_large or overdue_ids(Run.objects.all(), settling_cutoff(), BACKLOG + 1)[BACKLOG:]:
            if not turn_large_weeks.is_enqueued():
                turn_large_weeks.enqueue()
            return
        settle_overdue(Run.objects.all())
        if not _turn(week):
            return


def turn_every_game(reader: Player | None = None) -> None:
    done = {game for (game,) in _up_to_date(list(GAMES), _this_monday())}
    for game in GAMES:
        if game not in done:
            turn_weeks(game, reader)


def _this_monday() -> date:
    return week_of(timezone.localdate()).first


@Prepared
def _up_to_date(games: Slot, monday: Slot) -> QuerySet[DivisionWeek, tuple[str]]:
    """The games in which this week is open, no earlier one is, and nobody waits for a seat."""
    unsettled = DivisionWeek.objects.filter(is_settled=False)
    earlier = unsettled.filter(game=OuterRef("game"), monday__lt=monday)
    waiting = DivisionSeat.objects.filter(game=OuterRef("game"), division=None)
    present = unsettled.filter(~Exists(earlier), ~Exists(waiting), game__in=games, monday=monday)
    return present.values_list("game")


@job(Queue.STANDINGS)
def turn_large_weeks() -> None:
    for game in GAMES:
        for week in _past_weeks(game):
            if not _has_closed(week):
                break
            settle_backlog(Run.objects.all())
            if not _turn(week):
                break


def _past_weeks(game: str) -> list[DivisionWeek]:
    """Those that are not settled. It opens the present one, which a turn may have to change."""
    current = week_of(timezone.localdate())
    weeks = list(DivisionWeek.objects.filter(game=game, is_settled=False).order_by("monday"))
    if not weeks or weeks[-1].monday < current.first:
        open_week(game, current)
    return [week for week in weeks if week.monday < current.first]


def _days(week: DivisionWeek) -> QuerySet[Day]:
    return Day.objects.filter(game=week.game, date__range=(week.period.first, week.period.last))


def _has_closed(week: DivisionWeek) -> bool:
    return not _days(week).filter(closes_at__gt=from_ms(settling_cutoff())).exists()


def _turn(week: DivisionWeek) -> bool:
    """Call once overdue runs have ended. False if the week must wait for a check."""
    if awaits_checks(_days(week)):
        return False
    unsettled = week.divisions.filter(is_settled=False)
    later = DivisionWeek.objects.filter(game=week.game, monday__gt=week.monday, is_settled=False)
    reserved = DivisionSeat.objects.filter(game=week.game, monday=week.monday, division=None)
    while True:
        seat_crowd.function(week.game)
        # Divisions of one tier and size have the same outcomes, so a batch of them is few writes.
        division_ids = list(unsettled.order_by("tier", "-taken").values_list("pk", flat=True))
        for batch in paced_batches(division_ids, DIVISIONS_A_BATCH):
            _settle_divisions(week, batch)
        for following in later.order_by("monday"):
            reseat_early_players(following)
        with transaction.atomic():
            lock_week(week.game, week.period)
            # A verdict may have brought somebody in meanwhile.
            if not (unsettled.exists() or reserved.exists()):
                DivisionWeek.objects.filter(pk=week.pk).update(is_settled=True)
                return True


@transaction.atomic
def _settle_divisions(week: DivisionWeek, division_ids: Sequence[int]) -> None:
    lock_week(week.game, week.period)
    divisions = Division.objects.filter(pk__in=division_ids, is_settled=False)
    seats = DivisionSeat.objects.filter(division__in=divisions)
    # Each is looked up by its whole key, or SQLite would read the leaderboard for every batch.
    entry = Entry.objects.filter(
        player=OuterRef("player"), board=board_name(week.game, week.period)
    )
    columns = ("division", "pk", "tier", Subquery(entry.values("sort_key")))
    by_division = defaultdict(list)
    for division_id, *seat in seats.values_list(*columns):
        by_division[division_id].append(seat)
    by_outcome = defaultdict(list)
    for table in by_division.values():
        field = sorted(key for _, _, key in table if key is not None)
        for seat_id, tier, key in table:
            rank = None if key is None else bisect_left(field, key) + 1
            following = next_tier(tier, rank, len(field)) if rank else tier
            by_outcome[following, rank, len(field)].append(seat_id)
    for (following, rank, out_of), seat_ids in by_outcome.items():
        DivisionSeat.objects.filter(pk__in=seat_ids).update(
            next_tier=following, rank=rank, out_of=out_of
        )
    divisions.update(is_settled=True)
