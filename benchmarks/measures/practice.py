"""60 players start Die practice at the same moment, when no spare set is left.

Die's sets take the longest to build. A bystander goes on using the site.
"""

from collections.abc import Iterator

from benchmarks.bots import new_accounts, seconds_to_start
from benchmarks.bystander import Bystander
from benchmarks.rig import Figure, Rig, load
from games.dailies.models import Purpose, PuzzleSet


def measure(rig: Rig) -> Iterator[Figure]:
    web, tokens = rig.product(), new_accounts(rig.scaled(60))
    bystander = Bystander(web)

    PuzzleSet.objects.filter(purpose=Purpose.SPARE).delete()
    seconds = load(bystander.during(lambda: seconds_to_start(web.port, tokens, "die", "practice")))
    yield Figure("until the last has their run", seconds, "s")
    yield from bystander.figures()
