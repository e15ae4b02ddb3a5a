from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.runs.models import Run
from games.runs.signals import runs_ended
from games.trust.actions import hold_if_suspect


@receiver(runs_ended)
def check_ended_runs(runs: Sequence[Run], **_: Any) -> None:
    for run in runs:
        if run.counting:
            hold_if_suspect(run)
