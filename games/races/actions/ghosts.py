"""Runs against a recorded pace. A ghost's clock counts time on puzzles, since breaks are free."""

from collections.abc import Iterable
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.actions.sets import take_fresh_set
from games.dailies.models import Purpose, PuzzleSet
from games.engine.rules import rules_for
from games.engine.simulation import simulate
from games.engine.state import Course
from games.errors import ConflictError
from games.races.models import RACE_LENGTH, Ghost
from games.races.queries.ghosts import Mark, ghost_to_offer, marks_of, pace_of
from games.ratings.method import Rating
from games.ratings.queries import rating_of
from games.runs.actions.starting import create_run, require_public
from games.runs.models import Mode, Run
from solvers.people.person import Person

# A rating says nothing of speed. This guess makes practised players quicker as well as surer.
_SPEED_A_SKILL = 0.6


def race_ghost(player: Player, original: Run) -> Run:
    """A run on a public run's set, against its pace."""
    require_public(original)
    if not original.ended_at:
        raise ConflictError(_("A run has a ghost once it has ended."))
    if original.mode == Mode.TRAINING:
        raise ConflictError(_("Training has no clock, so it has no pace to race."))
    pace = pace_of(original)
    if not pace:
        raise ConflictError(_("That run played no puzzle, so it has no pace to race."))
    # A run that had a race's five minutes is met on the same terms.
    timed = original.mode in (Mode.RACE, Mode.GHOST) and original.closes_at is not None
    closes_at = timezone.now() + RACE_LENGTH if timed else None
    with transaction.atomic():
        puzzle_set, offset = original.puzzle_set, original.offset
        # With its event, the new run keeps a league's set inside that league.
        run = create_run(
            player, puzzle_set, Mode.GHOST, offset=offset, closes_at=closes_at, event=original.event
        )
        _add_ghost(run, pace, original)
    return run


def race_any_ghost(player: Player, game: str) -> Run:
    """A recent run on a set that the player has not met, or failing that, the pace-setter."""
    if original := ghost_to_offer(game, player):
        return race_ghost(player, original)
    puzzle_set = take_fresh_set(game, Purpose.PRACTICE)
    pace = _pace_at_level(player, puzzle_set)
    with transaction.atomic():
        run = create_run(player, puzzle_set, Mode.GHOST, closes_at=timezone.now() + RACE_LENGTH)
        _add_ghost(run, pace, None)
    return run


def _add_ghost(run: Run, pace: Iterable[Mark], original: Run | None) -> None:
    marks = [mark._asdict() for mark in pace]
    Ghost.objects.create(run=run, original=original, recorded=bool(original), pace=marks)


def _pace_at_level(player: Player, puzzle_set: PuzzleSet) -> list[Mark]:
    """A race's worth of play by the model of people, at the skill of the player's rating."""
    skill = (rating_of(player.pk, puzzle_set.game) or Rating()).skill
    person = Person(skill, speed=_SPEED_A_SKILL * max(0, skill))
    random, length_ms = Random(puzzle_set.seed), RACE_LENGTH // timedelta(milliseconds=1)
    course = Course(rules_for(puzzle_set.game), puzzle_set.puzzles, 0, closes_at=length_ms)
    return marks_of(course, simulate(course, lambda puzzle: person.moves(puzzle, random)).events)
