"""The standings of a series of the site, in which 20,000 players have each played ten events."""

import time
from collections.abc import Iterator
from datetime import timedelta
from random import Random
from statistics import median

from django.utils import timezone

from benchmarks.bystander import Bystander, client_of
from benchmarks.rig import Figure, Rig, load
from games.accounts.models import Player
from games.engine.rules import rules_for
from games.events.actions.making import create_event
from games.events.sets import generated_set
from games.leaderboards.models import Entry
from games.leaderboards.periods import event_period
from games.leaderboards.scoring import board_name, standing_of
from games.series.actions import create_series
from games.series.models import Series

PLAYERS = 20_000
EVENTS = 10


def crowded_series(rig: Rig) -> Series:
    rules, random, now = rules_for("tower"), Random(0), timezone.now()
    names = (f"player{number}" for number in range(rig.scaled(PLAYERS)))
    players = Player.objects.bulk_create(Player(name=name, name_key=name) for name in names)
    events = []
    for number in range(EVENTS):
        puzzles = generated_set(players[0], rules, 1)
        event = create_event(
            players[0],
            None,
            puzzles,
            title=f"Round {number}",
            opens_at=now,
            closes_at=now + timedelta(days=1),
        )
        board = board_name(rules.name, event_period(event.pk))
        results = (standing_of(rules, "", *random.sample(range(1, 200), 2)) for _ in players)
        Entry.objects.bulk_create(
            Entry(player=player, board=board, **result._asdict())
            for player, result in zip(players, results, strict=True)
        )
        events.append(event)
    return create_series(players[0], None, title="Cup", events=events, counted=EVENTS - 2)


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    address = f"/series/{crowded_series(rig).pk}"

    async def read() -> list[float]:
        times = []
        async with client_of(web) as client:
            for _ in range(21):
                began = time.perf_counter()
                (await client.get(address)).raise_for_status()
                times.append((time.perf_counter() - began) * 1000)
        return times

    bystander = Bystander(web)
    first, *later = load(bystander.during(read))
    yield Figure("the page that sums the series", first, "ms")
    yield Figure("a later page, median", median(later), "ms")
    yield from bystander.figures()
