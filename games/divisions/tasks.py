from games.divisions.actions.turning import turn_weeks
from games.engine.rules import GAMES
from games.infra.schedule import every


@every(seconds=10)
def turn_divisions() -> int:
    """Seat waiting players and settle a week that is over, before a reader has to."""
    for game in GAMES:
        turn_weeks(game)
    return 0
