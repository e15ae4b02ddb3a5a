"""An owner opens and downloads a week of both games' dailies, while a bystander goes on playing.

The members are players of `fewest demo`, each of whom has played every one of those dailies.
"""

import time
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from benchmarks.bystander import Bystander, client_of
from benchmarks.rig import Figure, Rig, load
from games.accounts.models import Player
from games.dailies.models import Day
from games.leagues.models import League, Membership
from games.runs.models import Run, new_run_id
from stack.site import Web

SIZES = (30, 200, 500)
DAYS = 7


def league_of(players: list[Player]) -> League:
    long_ago = timezone.now() - timedelta(days=2 * DAYS)
    league = League.objects.create(name=f"Class of {len(players)}", created_at=long_ago)
    members = [Membership(league=league, player=each, joined_at=long_ago) for each in players]
    Membership.objects.bulk_create(members)
    return league


def fill_the_gaps(players: list[Player]) -> None:
    """Give whoever missed a day a copy of another's run."""
    for day in Day.objects.filter(closes_at__lte=timezone.now()):
        runs = list(day.runs.all())
        missing = {player.pk for player in players} - {run.player_id for run in runs}
        for place, player_id in enumerate(missing if runs else ()):
            run = runs[place % len(runs)]
            run.pk, run.player_id = new_run_id(), player_id
            Run.objects.bulk_create([run])


async def fetch(web: Web, owner: str, paths: dict[str, str]) -> list[Figure]:
    figures = []
    async with client_of(web) as client:
        for what, path in paths.items():
            began = time.perf_counter()
            answer = (await client.get(path, headers={"Cookie": owner})).raise_for_status()
            took = (time.perf_counter() - began) * 1000
            figures.append(Figure(f"  {what}, {len(answer.content) // 1000:,} kB", took, "ms"))
    return figures


def measure(rig: Rig) -> Iterator[Figure]:
    sizes = sorted({rig.scaled(size) for size in SIZES})
    call_command("demo", players=sizes[-1], days=DAYS + 1, verbosity=0)
    players = list(Player.objects.order_by("pk"))
    fill_the_gaps(players)
    web, browser = rig.product(), Client()
    browser.force_login(players[0])
    owner = browser.cookies[settings.SESSION_COOKIE_NAME].output([], "").strip()
    last = Day.objects.filter(closes_at__lte=timezone.now()).latest("date").date
    for size in sizes:
        book = f"/leagues/{league_of(players[:size]).pk}/gradebook"
        # Only a small league's week of moves fits in one download.
        dates = f"to={last}" if size == sizes[0] else f"from={last}&to={last}&game=die"
        paths = {
            "the page": f"{book}?to={last}",
            "a Tower daily's puzzles": f"{book}/days/tower/{last}",
            "a Die daily's puzzles": f"{book}/days/die/{last}",
            "the same again": f"{book}/days/die/{last}",
            "results.xlsx": f"{book}/results/xlsx?to={last}",
            "moves.csv": f"{book}/moves/csv?{dates}",
            "moves.xlsx": f"{book}/moves/xlsx?{dates}",
        }
        yield Figure("members", size)
        bystander = Bystander(web)
        yield from load(bystander.during(partial(fetch, web, owner, paths)))
        yield from bystander.figures()
