"""A week's turn for 100,000 players of Tower, on a site with no worker.

All of them sit in last week's divisions, and a tenth have played this week already, so that those
who change tier must be seated again. A bystander goes on using the site. The form leaderboard,
which has no rows yet, is then filled for them all, which is the most that a midnight can change.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from benchmarks.bystander import Bystander, client_of
from benchmarks.rig import Figure, Rig, load
from games.accounts.actions.credentials import issue_token
from games.accounts.models import Player
from games.demo import bulk
from games.divisions.actions.seating import reserve_seats, seat_crowd
from games.divisions.models import Division, DivisionSeat, DivisionWeek
from games.divisions.tiers import SEATS
from games.leaderboards.actions.versions import record_bulk_load
from games.leaderboards.models import Entry, FormWindow
from games.leaderboards.periods import ALL_TIME, Period, day_of, week_of
from games.leaderboards.scoring import board_name, sort_key
from games.leaderboards.signals import WeekEntry

GAME = "tower"
_DAYS_PLAYED = 20


def give_rows(player_ids: Sequence[int], period: Period) -> None:
    random, board = Random(period.slug), board_name(GAME, period)
    results = [(pk, random.randrange(400), random.randrange(10**6)) for pk in player_ids]
    rows = ((pk, board, sort_key(points, ms), points, ms) for pk, points, ms in results)
    bulk.insert(Entry, ("player_id", "board", "sort_key", "points", "time_ms"), rows)
    record_bulk_load(Counter((board, points) for _, points, _ in results))


def measure(rig: Rig) -> Iterator[Figure]:
    web, size = rig.product(worker=False), rig.scaled(100_000)
    today = timezone.localdate()
    # Two weeks back, so that it is over even in the first half hour of a Monday.
    over, current = week_of(today - timedelta(weeks=2)), week_of(today)
    bystander = Bystander(web)
    with transaction.atomic():
        players = Player.objects.bulk_create(Player(name=f"p{n}") for n in range(size))
        ids = [player.pk for player in players]
        give_rows(ids, over)
        give_rows(ids[::10], current)
        give_rows(ids, ALL_TIME)
        for back in range(rig.scaled(_DAYS_PLAYED)):
            give_rows(ids, day_of(today - timedelta(days=back + 1)))
        week = DivisionWeek.objects.create(game=GAME, monday=over.first, open_tiers=[1])
        reserve_seats(WeekEntry(GAME, over, pk) for pk in ids)
        reserve_seats(WeekEntry(GAME, current, pk) for pk in ids[::10])
        seat_crowd.function(GAME)
        # Marked as settled until the clock starts, or the site would begin at once.
        DivisionWeek.objects.filter(pk=week.pk).update(is_settled=True)
        bulk.finish_loading([Player, Entry, Division, DivisionSeat])
    token = issue_token(players[0])
    weeks = DivisionWeek.objects.filter(pk=week.pk)

    async def turn() -> float:
        async with client_of(web, token) as client:
            began = time.perf_counter()
            await weeks.aupdate(is_settled=False)
            while not await weeks.filter(is_settled=True).aexists():
                (await client.get(f"/api/v1/divisions/{GAME}/me")).raise_for_status()
                await asyncio.sleep(0.1)
        return time.perf_counter() - began

    async def move_form() -> float:
        async with client_of(web, token) as client:
            began = time.perf_counter()
            await FormWindow.objects.all().adelete()
            (await client.get(f"/api/v1/leaderboards/{GAME}/form/me")).raise_for_status()
        return time.perf_counter() - began

    async def both() -> tuple[float, float]:
        return await turn(), await move_form()

    turn_seconds, form_seconds = load(bystander.during(both))
    assert DivisionSeat.objects.filter(next_tier=2).count() >= size // SEATS * (SEATS // 5)
    yield Figure(f"the turn for {size:,} players", turn_seconds, "s", at_most=30)
    yield Figure("working out the form of them all", form_seconds, "s")
    yield from bystander.figures()
