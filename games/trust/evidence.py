"""Which puzzles of a fresh run say something of its player's level."""

from collections.abc import Sequence

from games.engine.history import PlayedPuzzle
from games.engine.state import Outcome, Result
from games.infra.signals import ask
from games.runs.models import Run
from games.trust.difficulties import trials_in
from games.trust.signals import aided_puzzles_wanted
from games.trust.trials import Trial


def revealed_trials(run: Run) -> list[Trial]:
    """Every puzzle that the run has revealed. One that is left unfinished is a miss."""
    trials = trials_in(run)
    if attempt := run.live().state.attempt:
        left = PlayedPuzzle(Result(attempt, Outcome.RESIGNED, 0), [0] * len(attempt.moves))
        trials.append(Trial(run.rules, left))
    return trials


def unaided(run: Run, trials: Sequence[Trial]) -> list[Trial]:
    """Of all the run's trials, the first attempts that had no hint."""
    aided = set[int]().union(*ask(aided_puzzles_wanted, Run, run=run))
    return [trial for number, trial in enumerate(trials, 1) if number not in aided]
