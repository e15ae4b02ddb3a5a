from games.infra.schedule import every
from games.moderation.actions.decisions import finish_voidings


@every(seconds=600)
def repair_leaderboards() -> int:
    return finish_voidings()
