"""Whether a day's puzzles are the ones it promised, with the pars it claimed."""

from collections.abc import Iterator
from itertools import zip_longest

from games.audit.records import Published
from games.audit.server import AuditError
from games.engine.rules import Rules
from solvers.commitment import commitment
from solvers.puzzle import BadPuzzleError
from solvers.search import best_line


def require_playable(rules: Rules, day: Published) -> None:
    """Raises AuditError unless runs can be replayed on these puzzles."""
    if len(day.puzzles) not in rules.set_sizes:
        raise AuditError(f"A set of {rules.title} cannot have {len(day.puzzles)} puzzles.")
    for number, puzzle in enumerate(day.puzzles, 1):
        try:
            rules.solver.parse(puzzle)
        except BadPuzzleError as error:
            raise AuditError(f"Puzzle {number} is not a puzzle: {error}") from error
        if type(puzzle.get("par")) is not int:
            raise AuditError(f"Puzzle {number} has no whole number for its par.")


def check_commitment(day: Published, noted: str | None) -> Iterator[str]:
    try:
        actual = commitment(day.seed, day.puzzles)
    except RecursionError as error:
        raise AuditError("The server sent puzzles that are nested too deep to hash.") from error
    if actual != day.commitment:
        yield f"The seed and puzzles hash to {actual}, not to the commitment {day.commitment}."
    if noted and actual != noted:
        yield f"The seed and puzzles hash to {actual}, not to the commitment that you noted."


def check_generation(rules: Rules, day: Published) -> Iterator[str]:
    try:
        generated = rules.solver.generate(day.seed, day.generator or "")
    except ValueError as error:
        yield f"The set cannot be generated again: {error}"
        return
    for number, (published, expected) in enumerate(zip_longest(day.puzzles, generated), 1):
        if published is None:
            yield f"Puzzle {number}, which the seed generates, is missing."
        elif published != expected:
            yield f"Puzzle {number} is not the one that the seed generates."


def check_pars(rules: Rules, day: Published) -> Iterator[str]:
    for number, puzzle in enumerate(day.puzzles, 1):
        try:
            par = len(best_line(rules.solver.parse(puzzle)))
        except BadPuzzleError as error:
            yield f"Puzzle {number} cannot be solved: {error}"
            continue
        if par != puzzle["par"]:
            yield f"Puzzle {number} has a wrong par: it says {puzzle['par']}, but takes {par}."
