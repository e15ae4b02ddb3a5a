from games.accounts.models import Player
from games.dailies.actions.days import today
from games.divisions.actions.turning import turn_weeks
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.periods import ALL_TIME, BEST
from games.profiles.queries import Record, record_of
from games.runs.actions.settling import settled_open_runs


def settled_record(player: Player, game: str) -> Record:
    """The player's record, once the runs and the weeks that have fallen due are counted."""
    settled_open_runs(player)
    all_time = settled_leaderboard(game, ALL_TIME.slug, may_lag=True)
    best = settled_leaderboard(game, BEST.slug, may_lag=True)
    turn_weeks(game)
    return record_of(player, today(game), all_time, best)
