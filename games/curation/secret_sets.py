"""Whether two lots of puzzles have more in common than chance explains."""

import hashlib
import json
from collections.abc import Iterable
from typing import TypeAlias

from games.dailies.models import PuzzleSet
from solvers.puzzle import PuzzleJson

Pars: TypeAlias = dict[str, int]
"""The par of each puzzle, by its fingerprint."""

# There are so few short puzzles that two unrelated sets often share one or two by chance.
BEYOND_CHANCE_MOVES = 15


class SecretSet:
    """A secret set, ready to be compared with many others."""

    def __init__(self, puzzle_set: PuzzleSet) -> None:
        self._pars = pars_of(puzzle_set.puzzles)
        self._curated = puzzle_set.curated

    def is_given_away_by(self, known: Pars) -> bool:
        shared = sum(par for key, par in self._pars.items() if key in known)
        telling = min(BEYOND_CHANCE_MOVES, sum(self._pars.values()))
        # A curated set may have been built on a short one, so there all of a short one is enough.
        if self._curated:
            telling = min(telling, sum(known.values()))
        return shared > 0 and shared >= telling


def pars_of(puzzles: Iterable[PuzzleJson]) -> Pars:
    return {fingerprint(puzzle): puzzle["par"] for puzzle in puzzles}


def fingerprint(puzzle: PuzzleJson) -> str:
    return hashlib.sha256(json.dumps(puzzle, sort_keys=True).encode()).hexdigest()[:16]
