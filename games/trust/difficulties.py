"""Runs' puzzles with their difficulties, which take some milliseconds each to work out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from django.core.cache import cache

from games.dailies.models import Contest
from games.dailies.set_builder import set_builder
from games.engine.rules import rules_for
from games.runs.models import Run
from games.trust.trials import Trial, trials_of
from solvers.people.difficulty import difficulties
from solvers.people.fitted import WEIGHTS

_KEPT_SECONDS = 35 * 24 * 60 * 60
_MODEL = sha256(repr(WEIGHTS).encode()).hexdigest()[:8]


def rate_day(day: Contest) -> bool:
    """Have a day's or event's difficulties ready for its runs. False if they were already."""
    if cache.has_key(_key(day)):
        return False
    puzzles = [rules_for(day.game).solver.parse(each) for each in day.puzzle_set.puzzles]
    cache.set(_key(day), set_builder.run(difficulties, puzzles), _KEPT_SECONDS)
    return True


def trials_in(run: Run) -> list[Trial]:
    """A difficulty that is not ready is worked out when it is first needed."""
    known = None
    if run.contest and not run.offset:
        with suppress(KeyError):
            known = _ready(_key(run.contest))
    return trials_of(run.rules, run.played_puzzles(), known)


def rated_aside(trials: Sequence[Trial]) -> list[Trial]:
    """The same trials, rated in the helper process. Call it outside any transaction."""
    if all(each.known_difficulty for each in trials):
        return list(trials)
    known = set_builder.run(difficulties, [each.played.result.attempt.puzzle for each in trials])
    return [replace(each, known_difficulty=one) for each, one in zip(trials, known, strict=True)]


@lru_cache(maxsize=64)
def _ready(key: str) -> list[float]:
    """A crowd's runs ask for the same. Raising keeps a miss from being remembered."""
    known: list[float] | None = cache.get(key)
    if known is None:
        raise KeyError(key)
    return known


def _key(day: Contest) -> str:
    return f"difficulties:{_MODEL}:{day.commitment}"
