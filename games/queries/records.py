"""A player's best and streak, derived from their runs."""

from datetime import date, timedelta

from games.models import Day, Mode, Player, Verdict
from games.rules import rules_for
from games.state import Phase


def best_score(player: Player, game: str) -> int | None:
    runs = player.runs.filter(game=game, fresh=True, phase=Phase.FINISHED)
    scores = runs.exclude(verdict=Verdict.REMOVED).values_list("score", flat=True)
    return scores.order_by("score" if rules_for(game).lower_is_better else "-score").first()


def days_played(player: Player, game: str) -> set[date]:
    runs = player.runs.filter(game=game, mode=Mode.DAILY, played__gt=0)
    return set(runs.values_list("day__date", flat=True))


def streak(player: Player, today: Day) -> int:
    """Days played in a row. Today's absence does not break it yet, and a void day never does."""
    played = days_played(player, today.game)
    void = Day.objects.filter(game=today.game, is_void=True).values_list("date", flat=True)
    unbroken = {*played, *void, today.date}
    length, day = 0, today.date
    while day in unbroken:
        length += day in played
        day -= timedelta(days=1)
    return length
