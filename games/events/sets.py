"""The sets that events are made of. Each is unsaved. Call these outside any transaction."""

from collections.abc import Sequence
from enum import StrEnum

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.curation.models import Draft
from games.curation.puzzles import proved
from games.curation.solver_time import solver_time
from games.dailies.actions.sets import generate_set, new_seed, rolled
from games.dailies.models import Purpose, PuzzleSet
from games.engine.rules import Rules, rules_for
from games.errors import BadInputError
from solvers.puzzle import PuzzleJson


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def generated_set(
    maker: Player, rules: Rules, length: int | None = None, difficulty: Difficulty | None = None
) -> PuzzleSet:
    """With neither a length nor a difficulty, it is a set like a daily's."""
    if length is None and difficulty is None:
        with solver_time(maker):
            return generate_set(rules.name, Purpose.EVENT)
    length = rules.training_size if length is None else length
    _require_length(rules, length)
    puzzles: list[PuzzleJson] = []
    for par in _rising_pars(rules, length, difficulty or Difficulty.MEDIUM):
        with solver_time(maker):
            puzzles.append(rolled(rules, par, puzzles))
    return PuzzleSet(game=rules.name, seed=new_seed(), puzzles=puzzles)


def given_set(maker: Player, rules: Rules, descriptions: Sequence[object]) -> PuzzleSet:
    """These puzzles, with their pars proved. Raises BadInputError naming every fault."""
    _require_length(rules, len(descriptions))
    puzzles, faults = [], []
    for place, description in enumerate(descriptions, 1):
        try:
            with solver_time(maker):
                puzzles.append(proved(rules, description))
        except BadInputError as error:
            fault = _("Puzzle %(number)s: %(fault)s")
            faults.append(fault % {"number": place, "fault": error.message})
    if faults:
        raise BadInputError(" ".join(faults))
    return PuzzleSet(game=rules.name, seed=new_seed(), puzzles=puzzles)


def saved_set(draft: Draft) -> PuzzleSet:
    """A copy, which later edits of the saved set leave alone. Its pars are proved already."""
    _require_length(rules_for(draft.game), len(draft.puzzles))
    return PuzzleSet(game=draft.game, seed=new_seed(), puzzles=draft.puzzles, draft=draft)


def par_range(rules: Rules, difficulty: Difficulty) -> Sequence[int]:
    """The pars of training in three overlapping bands, less its lowest and its highest."""
    pars = rules.training_pars[1:-1]
    start = list(Difficulty).index(difficulty) * len(pars) * 3 // 10
    return pars[start : start + max(1, len(pars) * 4 // 10)]


def _rising_pars(rules: Rules, length: int, difficulty: Difficulty) -> list[int]:
    pars = par_range(rules, difficulty)
    return [pars[(2 * place + 1) * len(pars) // (2 * length)] for place in range(length)]


def _require_length(rules: Rules, length: int) -> None:
    most = rules.set_sizes[-1]
    if not 1 <= length <= most:
        given = number_format(length, force_grouping=True)  # It may be too large for a float.
        message = ngettext(
            "An event of %(game)s has 1 to %(count)s puzzle, not %(given)s.",
            "An event of %(game)s has 1 to %(count)s puzzles, not %(given)s.",
            most,
        )
        raise BadInputError(message % {"game": rules.label, "count": most, "given": given})
