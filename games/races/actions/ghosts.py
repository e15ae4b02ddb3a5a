"""Runs against a recorded pace. A ghost's clock counts time on puzzles, since breaks are free."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.actions.sets import take_fresh_set
from games.dailies.models import Purpose
from games.errors import ConflictError
from games.races.models import RACE_LENGTH, Ghost
from games.races.queries.ghosts import Mark, ghost_to_offer, pace_of
from games.runs.actions.starting import create_run, require_public
from games.runs.models import Mode, Run

PACE_SETTER_MS_A_MOVE = 3000
PACE_SETTER_STOPS_MS = 240_000


def race_ghost(player: Player, original: Run) -> Run:
    """A run on a public run's set, against its pace."""
    require_public(original)
    if not original.ended_at:
        raise ConflictError("A run has a ghost once it has ended.")
    pace = pace_of(original)
    if not pace:
        raise ConflictError("That run played no puzzle, so it has no pace to race.")
    # A run that had a race's five minutes is met on the same terms.
    timed = original.mode in (Mode.RACE, Mode.GHOST) and original.closes_at is not None
    closes_at = timezone.now() + RACE_LENGTH if timed else None
    with transaction.atomic():
        puzzle_set, offset = original.puzzle_set, original.offset
        run = create_run(player, puzzle_set, Mode.GHOST, offset=offset, closes_at=closes_at)
        _add_ghost(run, pace, original)
    return run


def race_any_ghost(player: Player, game: str) -> Run:
    """A recent run on a set that the player has not met, or failing that, the pace-setter."""
    if original := ghost_to_offer(game, player):
        return race_ghost(player, original)
    puzzle_set = take_fresh_set(game, Purpose.PRACTICE)
    with transaction.atomic():
        run = create_run(player, puzzle_set, Mode.GHOST, closes_at=timezone.now() + RACE_LENGTH)
        _add_ghost(run, _steady_pace(run), None)
    return run


def _add_ghost(run: Run, pace: Iterable[Mark], original: Run | None) -> None:
    marks = [mark._asdict() for mark in pace]
    Ghost.objects.create(run=run, original=original, recorded=bool(original), pace=marks)


def _steady_pace(run: Run) -> Iterator[Mark]:
    """Every puzzle in par, at an easy pace."""
    at_ms = score = 0
    for number, puzzle in enumerate(run.puzzle_set.puzzles, 1):
        at_ms += puzzle["par"] * PACE_SETTER_MS_A_MOVE
        score += run.rules.score(puzzle["par"], puzzle["par"])
        if at_ms > PACE_SETTER_STOPS_MS:
            return
        yield Mark(at_ms, number, number, score, at_ms, run.rules.lives)
