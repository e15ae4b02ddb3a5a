from fractions import Fraction
from functools import cache

from games.engine.rules.base import Rules
from solvers import tower
from solvers.language import gettext_noop


@cache
def time_limit_ms(number: int) -> int:
    # Exact arithmetic, so that every machine rounds to the same millisecond.
    return round(45_000 * Fraction(95, 100) ** (number - 1))


TOWER = Rules(
    name="tower",
    # Translators: A game's name: balls stacked on pegs. Sentences use it as a proper name.
    title=gettext_noop("Tower"),
    solver=tower,
    set_sizes=range(1, 61),
    # Translators: A noun, the points of a run. Keep it short.
    score_name=gettext_noop("Score"),
    lower_is_better=False,
    score=lambda par, moves: par,
    points=lambda score: score,
    lives=3,
    must_solve_in_par=True,
    taps_a_move=2,
    time_limit_ms=time_limit_ms,
    resigning_keeps_score=True,
    practice_starts={
        # Translators: It always follows "from", as in "Practise from four balls".
        9: gettext_noop("four balls"),
        # Translators: It always follows "from", as in "Practise from five balls".
        23: gettext_noop("five balls"),
    },
    training_pars=range(1, 13),  # Par 13 has only two puzzles, and they are not the hardest.
    themes=tower.mistakes.THEMES,
)
