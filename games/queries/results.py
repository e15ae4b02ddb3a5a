from collections import defaultdict

from django.db.models import QuerySet

from games.models import Run
from games.scoring import DayResult


def results_by_player(runs: QuerySet[Run]) -> dict[int, list[DayResult]]:
    """Daily runs of one game as the leaderboards score them, by player id."""
    results = defaultdict(list)
    for player_id, on, run_id, score, time_ms, generator in runs.values_list(
        "player", "day__date", "pk", "score", "time_ms", "puzzle_set__generator"
    ):
        results[player_id].append(DayResult(on, run_id, score, time_ms, generator))
    return dict(results)
