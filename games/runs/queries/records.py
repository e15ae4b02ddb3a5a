"""A player's best and streak, derived from their runs."""

from collections.abc import Set
from datetime import date, timedelta

from django.db.models import QuerySet

from games.accounts.models import Player
from games.dailies.models import Day
from games.engine.rules import rules_for
from games.engine.state import Phase
from games.runs.models import Mode, Run, Verdict


def best_score(player: Player, game: str) -> int | None:
    return _best_of(player.runs.all(), game)


def beat_earlier_best(run: Run) -> bool:
    """Whether the run raised its player's Best when it ended. A first result beats nothing."""
    if run.ended_at is None:
        return False
    runs = run.player.runs
    earlier = _best_of(runs.filter(ended_at__lte=run.ended_at).exclude(pk=run.pk), run.game)
    own = _best_of(runs.filter(pk=run.pk), run.game)
    if earlier is None or own is None:
        return False
    return run.rules.merit(own) > run.rules.merit(earlier)


def days_played(player: Player, game: str) -> set[date]:
    runs = player.runs.filter(game=game, mode=Mode.DAILY, played__gt=0)
    return set(runs.values_list("day__date", flat=True))


def streak(player: Player, today: Day) -> int:
    """Days played in a row. Today's absence does not break it yet, and a void day never does."""
    excused = {today.date, *_void_days(today.game)}
    return _streak_until(today.date, days_played(player, today.game), excused)


def longest_streak(player: Player, game: str) -> int:
    return max(streak_lengths(player, game).values(), default=0)


def streak_lengths(player: Player, game: str) -> dict[date, int]:
    """How long the player's streak was on each day that they played."""
    played, void = days_played(player, game), _void_days(game)
    lengths: dict[date, int] = {}
    for day in sorted(played | void):
        lengths[day] = lengths.get(day - timedelta(days=1), 0) + (day in played)
    return {day: length for day, length in lengths.items() if day in played}


def _best_of(runs: QuerySet[Run], game: str) -> int | None:
    results = runs.filter(game=game, fresh=True, phase=Phase.FINISHED)
    scores = results.exclude(verdict=Verdict.REMOVED).values_list("score", flat=True)
    return scores.order_by("score" if rules_for(game).lower_is_better else "-score").first()


def _void_days(game: str) -> set[date]:
    return set(Day.objects.filter(game=game, is_void=True).values_list("date", flat=True))


def _streak_until(day: date, played: Set[date], excused: Set[date]) -> int:
    length = 0
    while day in played or day in excused:
        length += day in played
        day -= timedelta(days=1)
    return length
