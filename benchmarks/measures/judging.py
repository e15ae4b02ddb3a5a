"""What the finding adds to the transaction that ends a daily, by the clock and with its queries.

The runs are simulated people's, a quarter each of newcomers and of three practised levels. Each
was begun in a browser. The day's difficulties are ready, as a task leaves them.
"""

import time
from collections.abc import Iterator
from random import Random
from uuid import uuid4

from django.db import transaction
from django.test import override_settings

from benchmarks.rig import Figure, Rig, percentile
from games.accounts.actions.players import create_guest
from games.dailies.actions.days import today
from games.engine.events import pack
from games.engine.rules import GAMES
from games.engine.simulation import Strategy, simulate
from games.management.migrating import migrate
from games.runs.actions.starting import start_daily
from games.runs.models import Run, Verdict
from games.trust.actions.judging import hold_if_suspect
from games.trust.difficulties import rate_day
from studies.rates import NEWCOMER, PRACTISED


def played(game: str, strategy: Strategy) -> Run:
    run, _ = start_daily(create_guest(), game, uuid4())
    live = simulate(run.course(), strategy)
    run.log, run.phase = pack(live.events, live.course.begins_at), live.state.phase
    return run


@override_settings(FEWEST_HOLD_SUSPECT_RUNS=True)
@transaction.atomic
def judging_ms(run: Run) -> float:
    began = time.perf_counter()
    hold_if_suspect(run)
    return (time.perf_counter() - began) * 1000


def measure(rig: Rig) -> Iterator[Figure]:
    migrate()
    random, players = Random(0), [NEWCOMER, *PRACTISED.values()] * rig.scaled(100)
    for game in GAMES:
        runs = [played(game, player(random)) for player in players]
        rate_day(today(game))
        timed = [(judging_ms(run), run.verdict) for run in runs]
        for name, verdict in (("ranks", Verdict.NONE), ("is held", Verdict.HELD)):
            times = [ms for ms, found in timed if found == verdict] or [0]
            for what, share in (("median", 0.5), ("99%", 0.99)):
                figure = percentile(times, share)
                yield Figure(f"{game}: a run that {name}, {what}", figure, "ms", at_most=5)
