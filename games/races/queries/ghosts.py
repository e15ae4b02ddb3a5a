"""A run's pace, as a ghost repeats it."""

import secrets
from collections.abc import Iterable
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.models import Purpose, PuzzleSet
from games.engine import transitions
from games.engine.events import Event
from games.engine.state import Course, Phase
from games.infra.clock import now_ms
from games.races.models import Ghost
from games.races.queries.races import race_order
from games.runs.models import Mode, Run, Verdict

_CHOICES = 100


class Mark(NamedTuple):
    """Where a run stood when one of its puzzles ended."""

    at_ms: int
    """All its time on puzzles so far, won or lost."""
    number: int
    solved: int
    score: int
    time_ms: int
    lives: int | None


def pace_of(run: Run) -> list[Mark]:
    return marks_of(run.course(), run.events())


def marks_of(course: Course, events: Iterable[Event]) -> list[Mark]:
    marks, at_ms = [], 0
    states = accumulate(
        events, partial(transitions.apply, course), initial=transitions.begin(course)
    )
    for before, now in pairwise(states):
        if before.attempt and now.last and not now.attempt:
            at_ms += now.last.time_ms
            marks.append(Mark(at_ms, now.number, now.solved, now.score, now.time_ms, now.lives))
    return marks


def time_on_puzzles_ms(run: Run) -> int:
    """Where the ghost's clock stands for a run that goes on."""
    marks, attempt = pace_of(run), run.live().state.attempt
    return (marks[-1].at_ms if marks else 0) + (now_ms() - attempt.revealed_at if attempt else 0)


def ghost_to_offer(game: str, player: Player) -> Run | None:
    """Any recent public run on a set that is new to the player. Private rooms' runs stay out."""
    sets = PuzzleSet.objects.filter(
        game=game, purpose__in=[Purpose.DAILY, Purpose.PRACTICE], public_at__lte=timezone.now()
    )
    unmet = sets.exclude(pk__in=player.runs.values("puzzle_set")).order_by("-pk")
    runs = Run.objects.filter(
        puzzle_set__in=list(unmet.values_list("pk", flat=True)[:_CHOICES]),
        mode__in=[Mode.DAILY, Mode.PRACTICE],
        phase=Phase.FINISHED,
        offset=0,
        solved__gte=3,
        verdict__in=[Verdict.NONE, Verdict.CLEARED],
        player__is_banned=False,
        player__is_private=False,
    )
    choices = list(runs.values_list("pk", flat=True)[:_CHOICES])
    return runs.filter(pk=secrets.choice(choices)).first() if choices else None


def named_player(ghost: Ghost) -> Player | None:
    """Whose run it repeats, if the one who races it may know."""
    player = ghost.original.player if ghost.original else None
    if player is None or player.is_banned or not player.is_visible_to(ghost.run.player):
        return None
    return player


def ghost_name(ghost: Ghost) -> str:
    """In the reader's language, where it is nobody's own name."""
    if player := named_player(ghost):
        return player.name
    if not ghost.recorded:
        # Translators: The name of a computer rival in a race.
        return _("Pace-setter")
    original = ghost.original
    if original is None or original.player.is_banned:
        return _("A former player")
    return _("A private player")


def outcome_against(ghost: Ghost) -> str:
    """`won`, `lost` or `drew`, by the order of a race."""
    run, last = ghost.run, Mark(**ghost.pace[-1])
    own = race_order(run.rules, run.solved, run.score, run.time_ms)
    its = race_order(run.rules, last.solved, last.score, last.time_ms)
    return "won" if own < its else "lost" if own > its else "drew"
