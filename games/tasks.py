"""Work done early that a request would otherwise do on demand, and tidying. All safe to repeat."""

from datetime import timedelta

from games.actions import tidying
from games.actions.days import ensure_day, retime_coming_days, today
from games.actions.moderation import finish_voidings
from games.actions.rooms import delete_unused_rooms
from games.actions.sets import generate_set
from games.actions.settling import settle_overdue
from games.models import Day, Purpose, PuzzleSet, Run
from games.rules import GAMES
from games.schedule import every

DAYS_AHEAD = 7
SPARE_SETS = 20
_SPARES_A_TURN = 5  # A turn stays short, so that it holds up no other task.


@every(seconds=5)
def settle_runs() -> int:
    """End the puzzles whose clock ran out, idle runs, and the open runs of closed days."""
    return settle_overdue(Run.objects.all())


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


@every(seconds=600)
def repair_leaderboards() -> int:
    return finish_voidings()


@every(seconds=3600)
def tidy_up() -> int:
    delete_unused_rooms()
    return (
        tidying.remove_idle_guests()
        + tidying.remove_unused_sets()
        + tidying.remove_expired_sessions()
    )
