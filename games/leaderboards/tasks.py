from games.engine.rules import GAMES
from games.infra.schedule import every
from games.leaderboards.actions.form import settle_form


@every(seconds=60)
def move_forms() -> int:
    """Drop the oldest day from the form leaderboards, before a reader has to."""
    for game in GAMES:
        settle_form(game, wait=False)
    return 0
