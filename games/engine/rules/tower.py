from fractions import Fraction
from functools import cache

from games.engine.rules.base import Rules
from solvers import tower


@cache
def time_limit_ms(number: int) -> int:
    # Exact arithmetic, so that every machine rounds to the same millisecond.
    return round(45_000 * Fraction(95, 100) ** (number - 1))


TOWER = Rules(
    name="tower",
    title="Tower",
    solver=tower,
    set_sizes=range(1, 61),
    score_name="Score",
    lower_is_better=False,
    score=lambda par, moves: par,
    points=lambda score: score,
    lives=3,
    must_solve_in_par=True,
    taps_a_move=2,
    time_limit_ms=time_limit_ms,
    resigning_keeps_score=True,
    practice_starts={9: "four balls", 23: "five balls"},
    training_pars=range(1, 13),  # Par 13 has only two puzzles, and they are not the hardest.
    themes=tower.mistakes.THEMES,
)
