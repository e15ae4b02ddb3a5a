from games.engine.rules.base import Rules
from solvers import die

DIE = Rules(
    name="die",
    title="Die",
    solver=die,
    set_sizes=range(5, 6),
    score_name="Extra",
    lower_is_better=True,
    score=lambda par, moves: moves - par,
    points=lambda extra: max(1, 100 - extra),
    move_limit=1000,
)
