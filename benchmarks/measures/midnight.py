"""200 players ask for a daily that nobody has built yet, on a site with no worker.

With Redis there are two web processes, which must agree on one set.
"""

from collections.abc import Iterator

from benchmarks.bots import new_accounts, seconds_to_start
from benchmarks.rig import Figure, Rig, load, wait_until_idle
from games.dailies.models import Day
from games.runs.models import Run
from stack.site import Web


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.enter_context(Web(rig.settings, "--workers", "2" if rig.postgres else "1"))
    wait_until_idle(web)
    tokens = new_accounts(rig.scaled(200))
    Day.objects.all().delete()

    seconds = load(seconds_to_start(web.port, tokens, "die", "daily"))
    assert Run.objects.values("puzzle_set").distinct().count() == 1
    yield Figure("until the last has their run", seconds, "s", at_most=2)
