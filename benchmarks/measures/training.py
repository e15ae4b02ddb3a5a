"""50 players start training, with each theme and none, one after another and with no worker."""

import time
from collections.abc import Iterator

import httpx

from benchmarks.bots import new_accounts
from benchmarks.rig import Figure, Rig, percentile
from games.engine.rules import GAMES


def measure(rig: Rig) -> Iterator[Figure]:
    web, tokens = rig.product(worker=False), new_accounts(rig.scaled(50))
    with httpx.Client(base_url=f"http://127.0.0.1:{web.port}/api/v1") as client:

        def ms_to_start(token: str, game: str, theme: str | None) -> float:
            wanted, began = {"game": game, "mode": "training", "theme": theme}, time.perf_counter()
            headers = {"Authorization": f"Bearer {token}"}
            client.post("/runs", json=wanted, headers=headers).raise_for_status()
            return (time.perf_counter() - began) * 1000

        for game, rules in GAMES.items():
            themes = [None, *(theme.name for theme in rules.themes)]
            times = [ms_to_start(token, game, theme) for token in tokens for theme in themes]
            yield Figure(f"{rules.title}: a start, median", percentile(times, 0.5), "ms")
            yield Figure(f"{rules.title}: at 99%", percentile(times, 0.99), "ms", at_most=100)
