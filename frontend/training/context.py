"""What the pages of a run add when it is a training run."""

from typing import Any

from games.ratings.queries import rating_of
from games.runs.models import Run
from games.training.queries import habits_of, theme_named


def training_context(run: Run) -> dict[str, Any]:
    training = run.training
    return {
        "theme": theme_named(run.rules, training.theme) if training.theme else None,
        "rating": rating_of(run.player_id, run.game),
        "unrated": {"came_back": training.came_back, "hinted": training.hinted},
    }


def training_result_context(run: Run) -> dict[str, Any]:
    made = [habit for habit in habits_of(run.player, run.rules) if habit.times]
    return {**training_context(run), "commonest": made[0] if made else None}
