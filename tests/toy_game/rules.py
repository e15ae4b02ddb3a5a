from games.engine.rules.base import Rules
from tests.toy_game import solver

TOY = Rules(
    name="climb",
    title="Climb",
    solver=solver,
    set_sizes=range(1, 4),
    score_name="Score",
    lower_is_better=False,
    score=lambda par, moves: 1,
    points=lambda score: score,
    lives=2,
    time_limit_ms=lambda number: 60_000,
    resigning_keeps_score=True,
)
