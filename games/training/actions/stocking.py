"""Keeping graded puzzles of every par in stock."""

from django.db.models import Count, Q

from games.dailies.actions.sets import new_seed
from games.dailies.set_builder import set_builder
from games.engine.rules import GAMES, Rules
from games.infra.jobs import Queue, job
from games.training.choosing import RUNS_A_PAR
from games.training.models import StockPuzzle
from solvers.training import generate_graded

# A new site has only newcomers, so it stocks the low pars first, and each turn stays short.
_FIRST_PARS, _FURTHER_PARS = 7, 2


def restock(rules: Rules) -> int:
    """Add a run's worth to each par that is short, and count them. Call outside a transaction."""
    pars = StockPuzzle.objects.filter(game=rules.name).values_list("par")
    unused = dict(pars.annotate(unused=Count("pk", filter=Q(handed_out=False))))
    new_pars_left, added = _FURTHER_PARS if unused else _FIRST_PARS, 0
    for par in rules.training_pars:
        if par in unused and unused[par] < RUNS_A_PAR * rules.training_size:
            added += _add(rules, par)
        elif par not in unused and new_pars_left and (count := _add(rules, par)):
            added, new_pars_left = added + count, new_pars_left - 1
    return added


@job(Queue.TRAINING)
def restock_every_game() -> None:
    for rules in GAMES.values():
        restock(rules)


def restock_soon() -> None:
    """A job, unlike a scheduled task, is run on a site with Redis and no worker too."""
    if not restock_every_game.is_enqueued():
        restock_every_game.enqueue()


def _add(rules: Rules, par: int) -> int:
    solver, seeds = rules.solver, [new_seed() for _ in range(rules.training_size)]
    graded = set_builder.run(generate_graded, solver.generate_one, solver.parse, seeds, par)
    StockPuzzle.objects.bulk_create(
        StockPuzzle(game=rules.name, par=par, **each._asdict()) for each in graded
    )
    # The oldest go too, or the stock would fill up with puzzles that suit nobody.
    of_par = StockPuzzle.objects.filter(game=rules.name, par=par).order_by("handed_out", "-pk")
    surplus = list(of_par.values_list("pk", flat=True)[RUNS_A_PAR * rules.training_size :])
    StockPuzzle.objects.filter(pk__in=surplus).delete()
    return len(graded)
