"""Work done early that a request would otherwise do on demand, and tidying. All safe to repeat."""

from datetime import timedelta

from games.dailies.actions.days import ensure_day, retime_coming_days, today
from games.dailies.actions.sets import generate_set
from games.dailies.models import Day, Purpose, PuzzleSet
from games.engine.rules import GAMES
from games.infra.schedule import every

DAYS_AHEAD = 7
SPARE_SETS = 20
_SPARES_A_TURN = 5  # A turn stays short, so that it holds up no other task.


@every(seconds=600)
def build_days() -> int:
    """Store the coming days' sets. A generator proves each par and replays its line."""
    known = Day.objects.count()
    for game in GAMES:
        retime_coming_days(game)
        first = today(game).date
        for ahead in range(1, DAYS_AHEAD + 1):
            ensure_day(game, first + timedelta(days=ahead))
    return Day.objects.count() - known


@every(seconds=10)
def stock_spare_sets() -> int:
    """Keep fresh sets ready for practice and races."""
    built = 0
    for game in GAMES:
        spares = PuzzleSet.objects.filter(game=game, purpose=Purpose.SPARE)
        for _ in range(_SPARES_A_TURN):
            if spares.count() < SPARE_SETS:
                generate_set(game, Purpose.SPARE).save()
                built += 1
    return built
