"""What there is to train on, and which mistakes a player makes."""

from collections import Counter
from collections.abc import Hashable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.engine.rules import Rules
from games.errors import ConflictError, NotFoundError
from games.infra.prepared import Prepared, Slot
from games.review.queries.review import puzzle_json
from games.runs.models import Mode, Run
from games.training.choosing import Candidate
from games.training.models import Miss, StockPuzzle
from solvers.coach.advice import Theme
from solvers.language import joined
from solvers.training import Graded

_RUNS_REMEMBERED = 5


class Habit(NamedTuple):
    theme: Theme
    times: int


class Lately(NamedTuple):
    essences: set[Hashable]
    came_back_last_time: int


def theme_named(rules: Rules, name: str) -> Theme:
    for theme in rules.themes:
        if theme.name == name:
            return theme
    if rules.themes:
        # Translators: A theme is a kind of mistake to train on. `themes` is a list of codes.
        message = _("%(game)s has no such theme. It has: %(themes)s.")
    else:
        message = _("%(game)s has no such theme. It has: none.")
    names = joined(theme.name for theme in rules.themes)
    raise NotFoundError(message % {"game": rules.label, "themes": names})


def stock_of(game: str) -> list[Candidate]:
    rows = StockPuzzle.objects.filter(game=game).values_list("pk", "handed_out", *Graded._fields)
    return [Candidate(pk, Graded(*graded), handed_out) for pk, handed_out, *graded in rows]


def public_misses(player: Player) -> QuerySet[Miss]:
    """A miss on a secret set would give away its puzzle, and its theme something of the way."""
    return player.misses.filter(run__puzzle_set__public_at__lte=timezone.now())


def showable_misses(player: Player) -> QuerySet[Miss]:
    return _showable(player.misses.all(), timezone.now())


def _showable(misses: QuerySet[Miss], now: datetime | Slot) -> QuerySet[Miss]:
    """Anyone can open a profile or a training run, so a league's events are kept out of both."""
    public = misses.filter(run__puzzle_set__public_at__lte=now)
    return public.exclude(run__event__is_site_wide=False)


def waiting_misses(player: Player, game: str, theme: str = "") -> list[Candidate]:
    """Those that have not come back yet, oldest first."""
    misses = showable_misses(player).filter(game=game, came_back=False).order_by("pk")
    rows = (misses.filter(theme=theme) if theme else misses).values_list(
        "pk", "puzzle", "difficulty"
    )
    return [Candidate(pk, Graded(puzzle, difficulty, {})) for pk, puzzle, difficulty in rows]


def habits_of(
    player: Player | None, rules: Rules, between: tuple[datetime, datetime] | None = None
) -> list[Habit]:
    """Each of the game's mistakes with how often the player has made it lately, commonest first."""
    misses = _showable_themes(player.pk, rules.name, timezone.now()) if player else []
    made = Counter(theme for theme, at in misses if not between or between[0] <= at <= between[1])
    habits = [Habit(theme, made[theme.name]) for theme in rules.themes]
    return sorted(habits, key=lambda habit: -habit.times)


@Prepared
def _showable_themes(player_id: Slot, game: Slot, now: Slot) -> QuerySet[Miss, Any]:
    misses = _showable(Miss.objects.filter(player=player_id, game=game), now)
    return misses.values_list("theme", "run__begins_at")


def trained_lately(player: Player, rules: Rules) -> Lately:
    runs = player.runs.filter(game=rules.name, mode=Mode.TRAINING).order_by("-begins_at")
    rows = list(runs.values_list("puzzle_set__puzzles", "training__came_back")[:_RUNS_REMEMBERED])
    essences = {rules.solver.essence(puzzle) for puzzles, _came_back in rows for puzzle in puzzles}
    return Lately(essences, len(rows[0][1] or ()) if rows else 0)


def open_training(player: Player, game: str, theme: str = "") -> Run | None:
    return player.runs.open().filter(game=game, training__theme=theme).order_by("begins_at").last()


def require_own_training(run: Run, player: Player) -> None:
    if run.player_id != player.pk or run.mode != Mode.TRAINING:
        raise ConflictError(_("That is only for your own training runs."), "not_training")


def ended_puzzle_json(run: Run, number: int) -> dict[str, Any]:
    """A training puzzle as its review will show it. Nobody else plays its set."""
    played = run.played_puzzles()
    if not 1 <= number <= len(played):
        raise NotFoundError(_("The run has ended no puzzle of that number."))
    return {"number": number, **puzzle_json(played[number - 1], disclose=True), "field": None}
