"""Keeping a player's latest misses, for their profile and to come back in training."""

from django.db import transaction
from django.db.models import QuerySet

from games.dailies.set_builder import set_builder
from games.engine.state import Attempt
from games.infra.jobs import Queue, job
from games.infra.prepared import Prepared, Slot
from games.runs.actions.storing import lock_player_of
from games.runs.models import Mode, Run
from games.runs.queries.runs import load_sets, runs_by_id
from games.training.models import Miss, Training
from solvers.training import study_misses

MISSES_KEPT = 100


@job(Queue.TRAINING)
def record_misses(run_ids: list[str]) -> None:
    # Only the misses that were stored last are kept, so the oldest run goes first.
    runs = sorted(runs_by_id(run_ids), key=lambda run: run.begins_at)
    for run in runs:
        load_sets([run])
        if missed := _missed(run):
            played = [(attempt.puzzle, attempt.moves) for attempt in missed.values()]
            _store(run.pk, missed, set_builder.run(study_misses, played))


def _missed(run: Run) -> dict[int, Attempt]:
    """By number. A puzzle that needed a hint is worth another go too."""
    trainings = Training.objects.filter(run=run) if run.mode == Mode.TRAINING else ()
    hinted = [number for training in trainings for number in training.hinted]
    return {
        number: played.result.attempt
        for number, played in enumerate(run.played_puzzles(), 1)
        if not played.result.in_par or number in hinted
    }


@transaction.atomic
def _store(run_id: str, missed: dict[int, Attempt], studied: list[tuple[float, str]]) -> None:
    if (run := lock_player_of(run_id)) is None:
        return
    whose = {"player_id": run.player_id, "game": run.game}
    misses = [
        Miss(**whose, run=run, number=number, puzzle=each.description, difficulty=hard, theme=theme)
        for (number, each), (hard, theme) in zip(missed.items(), studied, strict=True)
    ]
    Miss.objects.bulk_create(misses, ignore_conflicts=True)
    if old := [pk for (pk,) in _latest_first(run.player_id, run.game)[MISSES_KEPT:]]:
        Miss.objects.filter(pk__in=old).delete()


@Prepared
def _latest_first(player_id: Slot, game: Slot) -> QuerySet[Miss, tuple[int]]:
    return Miss.objects.filter(player=player_id, game=game).order_by("-pk").values_list("pk")
