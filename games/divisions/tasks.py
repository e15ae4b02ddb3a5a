from games.divisions.actions.turning import turn_every_game
from games.infra.schedule import every


@every(seconds=10)
def turn_divisions() -> int:
    """Seat waiting players and settle a week that is over, before a reader has to."""
    turn_every_game()
    return 0
