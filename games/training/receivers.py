from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, players_merged
from games.ratings.actions import rate_run
from games.runs.models import Mode, Run
from games.runs.signals import runs_ended
from games.training.actions.misses import record_misses
from games.training.models import Training
from games.training.queries import public_misses
from games.trust.signals import aided_puzzles_wanted
from games.trust.trials import trials_of


@receiver(runs_ended)
def learn_from_runs(runs: Sequence[Run], **_: Any) -> None:
    for run in runs:
        # Here and not in a job, because the result shows the new rating and the next run uses it.
        if training := _training_of(run):
            played = run.played_puzzles()
            rate_run(run, trials_of(run.rules, played, training.difficulties))
    if run_ids := [run.pk for run in runs if run.number and run.mode != Mode.TEST]:
        record_misses.enqueue(run_ids)


@receiver(aided_puzzles_wanted)
def name_aided_puzzles(run: Run, **_: Any) -> list[int]:
    training = _training_of(run)
    return [*training.came_back, *training.hinted] if training else []


@receiver(players_merged)
def hand_over_misses(guest: Player, account: Player, **_: Any) -> None:
    guest.misses.update(player=account)


@receiver(data_wanted)
def export_training(player: Player, **_: Any) -> Sections:
    trainings = Training.objects.filter(run__player=player)
    return {
        "training": section(trainings, "run", "theme", "came_back", "hinted"),
        "misses": section(public_misses(player), "run", "number", "theme", "came_back"),
    }


def _training_of(run: Run) -> Training | None:
    return Training.objects.filter(run=run).first() if run.mode == Mode.TRAINING else None
