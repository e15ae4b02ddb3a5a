from games.engine.rules.base import Rules
from solvers.language import gettext_noop
from tests.toy_game import solver

TOY = Rules(
    name="climb",
    title=gettext_noop("Climb"),
    solver=solver,
    set_sizes=range(1, 4),
    score_name=gettext_noop("Score"),
    lower_is_better=False,
    score=lambda par, moves: 1,
    points=lambda score: score,
    lives=2,
    time_limit_ms=lambda number: 60_000,
    resigning_keeps_score=True,
)
