"""A year's play is downloaded six times at once, and then its player is deleted.

The player is the busiest of `fewest demo` over 365 days, and has also played each of their dailies
three more times from the archive. A bystander goes on using the site.
"""

import asyncio
import time
from collections.abc import Iterator

import psutil
from django.conf import settings
from django.core.management import call_command
from django.db.models import Count
from django.test import Client

from benchmarks.bystander import Bystander, client_of
from benchmarks.rig import Figure, Rig, load
from games.accounts.actions.credentials import issue_token
from games.accounts.models import Player
from games.runs.models import Mode, Run, new_run_id
from games.web.sockets.threads import in_thread

DOWNLOADS = 6


def player_of_a_year(rig: Rig) -> Player:
    call_command("demo", players=10, days=rig.scaled(365), verbosity=0)
    player = Player.objects.annotate(played=Count("runs")).latest("played")
    dailies = list(player.runs.all())
    for _ in range(3):
        for run in dailies:
            run.pk, run.mode, run.counting = new_run_id(), Mode.ARCHIVE, False
        Run.objects.bulk_create(dailies)
    return player


def measure(rig: Rig) -> Iterator[Figure]:
    player = player_of_a_year(rig)
    web, browser, token = rig.product(), Client(), issue_token(player)
    browser.force_login(player)
    cookie = {"Cookie": browser.cookies[settings.SESSION_COOKIE_NAME].output([], "").strip()}
    server, memory = psutil.Process(web.child.pid), []

    async def download() -> int:
        size = 0
        async with (
            client_of(web) as client,
            client.stream("GET", "/account/data", headers=cookie) as answer,
        ):
            async for chunk in answer.raise_for_status().aiter_raw():
                size += len(chunk)
                memory.append(server.memory_info().rss)
        return size

    async def download_all() -> tuple[float, int]:
        memory.append(server.memory_info().rss)
        began = time.perf_counter()
        sizes = await asyncio.gather(*(download() for _ in range(DOWNLOADS)))
        return time.perf_counter() - began, sizes[0]

    async def delete() -> tuple[float, float]:
        async with client_of(web, token) as client:
            began = time.perf_counter()
            (await client.delete("/api/v1/me")).raise_for_status()
        answered = time.perf_counter() - began
        while await in_thread(Player.objects.filter(pk=player.pk).exists):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return answered, time.perf_counter() - began

    yield Figure("the player's runs", player.runs.count())
    bystander = Bystander(web)
    seconds, size = load(bystander.during(download_all))
    yield Figure("one download", size / 1e6, "MB")
    yield Figure("six at once", seconds, "s")
    yield Figure("  the web process's growth", (max(memory) - memory[0]) / 1e6, "MB", at_most=50)
    yield from bystander.figures()

    bystander = Bystander(web)
    answered, erased = load(bystander.during(delete))
    yield Figure("deleting the player, until the answer", answered * 1000, "ms")
    yield Figure("  until the last row is erased", erased, "s")
    yield from bystander.figures()
