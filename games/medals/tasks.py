from games.engine.rules import GAMES
from games.infra.schedule import every
from games.medals.actions import award_medals, has_medals_due


@every(seconds=60)
def hold_ceremonies() -> int:
    """Store the medals of leaderboards that have closed or changed."""
    for game in GAMES:
        if has_medals_due(game) and not award_medals.is_enqueued(game):
            award_medals.enqueue(game)
    return 0
