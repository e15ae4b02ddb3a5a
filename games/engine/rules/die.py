from games.engine.rules.base import Rules
from solvers import die
from solvers.language import gettext_noop

DIE = Rules(
    name="die",
    # Translators: A game's name: the singular of dice. Sentences use it as a proper name.
    title=gettext_noop("Die"),
    solver=die,
    set_sizes=range(5, 6),
    # Translators: A noun, the name of Die's score: the moves spent over par. Keep it short.
    score_name=gettext_noop("Extra"),
    lower_is_better=True,
    score=lambda par, moves: moves - par,
    points=lambda extra: max(1, 100 - extra),
    perfect_score=0,
    move_limit=1000,
    training_size=3,
    # Higher up, neighbouring pars differ little in difficulty.
    training_pars=(*range(6, 16), *range(16, 25, 2), 28, 32, 36),
    themes=die.mistakes.THEMES,
)
