"""Whether two lots of puzzles have more in common than chance explains."""

import hashlib
import json
from collections.abc import Iterable
from typing import TypeAlias

from games.dailies.models import Contest, Event, PuzzleSet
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

    def is_given_away_by(self, known: Pars, *, may_be_its_source: bool = True) -> bool:
        shared = sum(par for key, par in self._pars.items() if key in known)
        telling = min(BEYOND_CHANCE_MOVES, sum(self._pars.values()))
        # A curated set may have been built on a short one, so there all of a short one is enough.
        if self._curated and may_be_its_source:
            telling = min(telling, sum(known.values()))
        return shared > 0 and shared >= telling


def league_of(contest: Contest) -> str | None:
    return contest.league_id if isinstance(contest, Event) else None


class ContestSecret:
    """A contest's set, ready to be compared with saved sets and with what was seen of them."""

    def __init__(self, contest: Contest) -> None:
        self._secret = SecretSet(contest.puzzle_set)
        self._draft_id = contest.puzzle_set.draft_id
        self._league_id = league_of(contest)

    def is_given_away_by(self, known: Pars, draft_id: int | None, league_id: str | None) -> bool:
        """`league_id` is the league whose sets the puzzles are from, or None for the site's."""
        if league_id and not self._league_id:
            # Or owners could try puzzles against a daily, and lose their rank in one by chance.
            return False
        if draft_id is not None and draft_id == self._draft_id:
            return True
        is_made_there = league_id == self._league_id and (not league_id or bool(self._draft_id))
        return self._secret.is_given_away_by(known, may_be_its_source=is_made_there)


def pars_of(puzzles: Iterable[PuzzleJson]) -> Pars:
    return {fingerprint(puzzle): puzzle["par"] for puzzle in puzzles}


def fingerprint(puzzle: PuzzleJson) -> str:
    return hashlib.sha256(json.dumps(puzzle, sort_keys=True).encode()).hexdigest()[:16]
