from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.engine.state import Phase
from games.review.queries.field import outcomes_of
from games.review.summarising import store_outcomes
from games.runs.models import Run
from games.runs.signals import runs_ended


@receiver(runs_ended)
def summarise_runs(runs: Sequence[Run], **_: Any) -> None:
    # Only a daily or an event has a crowd. The few runs on any other set are replayed.
    if finished := [run for run in runs if run.counting and run.phase == Phase.FINISHED]:
        store_outcomes({run.pk: outcomes_of(run) for run in finished})
