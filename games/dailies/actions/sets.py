import secrets
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.dailies.models import Purpose, PuzzleSet
from games.dailies.set_builder import set_builder
from games.engine.rules import Rules, rules_for
from games.errors import BadInputError
from solvers.puzzle import PuzzleJson

_ROLLS = 30


def new_seed() -> str:
    return secrets.token_hex(32)


def generate_set(game: str, purpose: Purpose) -> PuzzleSet:
    """An unsaved set from a new seed. It takes a moment, so call it outside any transaction."""
    solver = rules_for(game).solver
    seed = new_seed()
    return PuzzleSet(
        game=game,
        purpose=purpose,
        seed=seed,
        generator=solver.GENERATOR,
        puzzles=set_builder.run(solver.generate, seed, solver.GENERATOR),
    )


def take_fresh_set(game: str, purpose: Purpose) -> PuzzleSet:
    """A stored set that nobody has seen: a spare if one is ready, else one built now."""
    spares = PuzzleSet.objects.filter(game=game, purpose=Purpose.SPARE)
    while spare := spares.first():
        # `created_at` is reset, or tidying could delete the set as unused before its run exists.
        if spares.filter(pk=spare.pk).update(purpose=purpose, created_at=timezone.now()):
            spare.purpose = purpose
            return spare
    puzzle_set = generate_set(game, purpose)
    puzzle_set.save()
    return puzzle_set


def rolled(rules: Rules, par: int, others: Sequence[PuzzleJson]) -> PuzzleJson:
    """A generated puzzle of that par that repeats none of the others."""
    taken = {rules.solver.essence(puzzle) for puzzle in others}
    for _roll in range(_ROLLS):
        try:
            puzzle = set_builder.run(rules.solver.generate_one, new_seed(), par)
        except ValueError as error:
            raise BadInputError(str(error)) from error
        if rules.solver.essence(puzzle) not in taken:
            return puzzle
    message = _("No puzzle of par %(par)s turned up that the set does not have already.")
    raise BadInputError(message % {"par": par})
