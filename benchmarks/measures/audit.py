"""`fewest audit` of a closed day with over 10,000 ranked runs, for each game."""

import resource
import subprocess
import time
from collections.abc import Iterator

from django.core.management import call_command

from benchmarks.rig import Figure, Rig, cpu_seconds
from games.dailies.queries import closed_days
from games.engine.rules import GAMES
from games.runs.models import Run
from stack.site import FEWEST, environment


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(rig: Rig) -> Iterator[Figure]:
    web = rig.product()
    # Two players in three play a past day. Three days, as yesterday is open just after midnight.
    call_command("demo", players=rig.scaled(15_500), days=3, verbosity=0)
    for game in GAMES:
        day = closed_days(game).earliest("date")
        events = list(Run.objects.ranked().filter(day=day).values_list("seq", flat=True))
        server_before, audit_before = cpu_seconds(web), _children_cpu_seconds()
        began = time.perf_counter()
        subprocess.run(
            [*FEWEST, "audit", web.url, game, str(day.date), "--verbosity=0"],
            env=environment({"FEWEST_DATA_DIR": str(web.folder)}),
            stdout=subprocess.DEVNULL,
            check=True,
            timeout=600,
        )
        took = time.perf_counter() - began
        yield Figure(f"{game}: {len(events):,} runs, {sum(events):,} events", took, "s", at_most=60)
        yield Figure(f"{game}: the audit's CPU", _children_cpu_seconds() - audit_before, "s")
        yield Figure(f"{game}: the server's CPU", cpu_seconds(web) - server_before, "s")
