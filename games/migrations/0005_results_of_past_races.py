"""Links each race's runs to it, and stores the result of every race whose runs have all ended."""

from typing import Any

from django.db import migrations
from django.utils import timezone

from games.engine.rules import GAMES


def place(run: Any) -> tuple[int, ...]:
    """Races' order when this was written. It is a copy, so that later rules change no past race."""
    low_wins = run.game in GAMES and GAMES[run.game].lower_is_better
    score = (-run.solved, run.score) if low_wins else (0, -run.score)
    return run.number == 0, *score, run.time_ms


def store_results(apps: Any, schema_editor: Any) -> None:
    run_model, result_model = apps.get_model("games", "Run"), apps.get_model("games", "RaceResult")
    set_model = apps.get_model("games", "PuzzleSet")
    for race in apps.get_model("games", "Race").objects.all():
        run_model.objects.filter(puzzle_set=race.puzzle_set_id, mode="race").update(race=race)
        runs = list(race.runs.defer("log"))
        # A race whose runs were all deleted has no result, and finishes when it is next read.
        if runs and all(run.ended_at for run in runs):
            places = sorted(map(place, runs))
            result_model.objects.bulk_create(
                result_model(run=run, rank=places.index(place(run)) + 1) for run in runs
            )
            race.finished_at = max(run.ended_at for run in runs)
            race.save(update_fields=["finished_at"])
            # The set is still secret if the last open run was deleted, and so never ended.
            secret = set_model.objects.filter(pk=race.puzzle_set_id, public_at__gt=timezone.now())
            secret.update(public_at=race.finished_at)


def forget_results(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "RaceResult").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0004_jobs_and_race_results")]
    operations = [migrations.RunPython(store_results, forget_results)]
