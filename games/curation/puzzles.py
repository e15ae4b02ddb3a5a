"""What makes puzzles fit to publish, and how a curator gets more of them."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.dailies.actions.sets import new_seed, rolled
from games.dailies.set_builder import set_builder
from games.engine.rules import Rules
from games.errors import BadInputError
from solvers.notations import Problem, Reading
from solvers.puzzle import BadPuzzleError, Move, Puzzle, PuzzleJson
from solvers.search import best_line

_PAR_ZERO = gettext_noop("It is solved before the first move, and a set has no puzzle of par 0.")


def proved(rules: Rules, description: object) -> PuzzleJson:
    """The puzzle with the par that search proves, whatever par it claims.

    It waits for the set builder, so call it outside any transaction.
    """
    return _proved(rules, description, lambda puzzle: set_builder.run(best_line, puzzle))


def _proved(rules: Rules, description: object, solve: Callable[[Puzzle], list[Move]]) -> PuzzleJson:
    try:
        puzzle = rules.solver.parse(description)
        par = len(solve(puzzle))
    except BadPuzzleError as error:
        raise BadInputError(str(error)) from error
    if par == 0:
        raise BadInputError(_(_PAR_ZERO))
    return {**puzzle.to_json(), "par": par}


def proved_set(rules: Rules, descriptions: Sequence[object]) -> list[PuzzleJson]:
    """The puzzles as a day may have them. Raises BadInputError naming every fault."""
    puzzles, faults = [], []
    for number, description in enumerate(descriptions, 1):
        try:
            # Scheduling holds its locks meanwhile, so it must not queue for the set builder.
            puzzles.append(_proved(rules, description, best_line))
        except BadInputError as error:
            faults.append(f"Puzzle {number}: {error.message}")
    if len(descriptions) not in rules.set_sizes:
        faults.append(f"{size_rule(rules)}, not {len(descriptions):,}.")
    if faults:
        raise BadInputError(" ".join(faults))
    return puzzles


def refuse_par_zero(reading: Reading) -> None:
    """Add to a file's problems the puzzles that can be solved but not scheduled."""
    cause = _(_PAR_ZERO)
    reading.problems += [Problem(each.place, cause) for each in reading.puzzles if not each.par]
    order = {place: index for index, place in enumerate(reading.places)}
    reading.problems.sort(key=lambda problem: order.get(problem.place or "", -1))


def size_rule(rules: Rules) -> str:
    least, most = rules.set_sizes[0], rules.set_sizes[-1]
    sizes = f"exactly {most}" if least == most else f"{least} to {most}"
    return f"A day of {rules.title} has {sizes} puzzles"


def generated(rules: Rules) -> list[PuzzleJson]:
    return set_builder.run(rules.solver.generate, new_seed(), rules.solver.GENERATOR)


def padded(rules: Rules, puzzles: Sequence[PuzzleJson]) -> list[PuzzleJson]:
    """The puzzles, then those that a generated set has in the places left over."""
    result = list(puzzles)
    if len(result) >= rules.set_sizes[-1]:
        return result
    taken = {rules.solver.essence(puzzle) for puzzle in puzzles}
    for filler in generated(rules)[len(puzzles) :]:
        is_repeat = rules.solver.essence(filler) in taken
        result.append(rolled(rules, filler["par"], result) if is_repeat else filler)
        taken.add(rules.solver.essence(result[-1]))
    return result


def padding_that_fits(
    rules: Rules, puzzles: Sequence[PuzzleJson], padding: Sequence[PuzzleJson]
) -> list[PuzzleJson]:
    """What a day keeps of its padding when its set becomes these puzzles."""
    taken = {rules.solver.essence(puzzle) for puzzle in puzzles}
    unused = [filler for filler in padding if rules.solver.essence(filler) not in taken]
    excess = len(puzzles) + len(unused) - rules.set_sizes[-1]
    return unused[max(excess, 0) :]
