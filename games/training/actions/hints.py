"""Giving a hint, which takes its puzzle out of the rating."""

from enum import IntEnum
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts.models import Player
from games.errors import ConflictError
from games.runs.models import Run
from games.training.models import Training
from games.training.queries import require_own_training
from solvers.coach.advice import Advice
from solvers.coach.hints import idea, next_move
from solvers.puzzle import UnsolvableError
from solvers.search import best_line_from

_NO_PUZZLE = gettext_noop("A hint needs a puzzle in play.")


class Level(IntEnum):
    IDEA = 1
    MOVE = 2


class Hint(NamedTuple):
    seq: int
    """The moment of the run that it is for."""
    advice: Advice
    par_in_reach: bool


def give_hint(player: Player, run: Run, level: Level) -> Hint:
    require_own_training(run, player)
    state = run.live().state
    if (attempt := state.attempt) is None:
        raise ConflictError(_(_NO_PUZZLE))
    puzzle, position = attempt.puzzle, attempt.position
    try:
        line = best_line_from(puzzle, position)
    except UnsolvableError:
        return Hint(state.seq, Advice(_("No line of moves reaches the goal.")), par_in_reach=False)
    # Once par is lost the puzzle is a miss, and asking for help must not wipe that out.
    if par_in_reach := len(attempt.moves) + len(line) == attempt.par:
        _note_hint(player, run, state.number)
    advice = (
        idea(puzzle, position, line)
        if level == Level.IDEA
        else next_move(puzzle, position, line[0])
    )
    return Hint(state.seq, advice, par_in_reach)


@transaction.atomic
def _note_hint(player: Player, run: Run, number: int) -> None:
    # A run is rated under this lock as it ends, so it sees every hint that was given.
    Player.objects.lock(player.pk)
    in_play = Training.objects.filter(run=run, run__played=number - 1, run__ended_at=None).first()
    if in_play is None:
        raise ConflictError(_(_NO_PUZZLE))
    in_play.hinted = sorted({*in_play.hinted, number})
    in_play.save(update_fields=["hinted"])
