import re

from games.actions.settling import settle, settle_overdue
from games.errors import NotFoundError
from games.models import Player, Run

RUN_ID = re.compile("[0-9a-f]{20}")


def visible_run(run_id: str, viewer: Player | None) -> Run:
    """The run, settled. To anyone but its player it does not exist until it is public."""
    runs = Run.objects.select_related("puzzle_set", "day", "player")
    if RUN_ID.fullmatch(run_id) and (run := runs.filter(pk=run_id).first()):
        run = settle(run)
        if run.player == viewer or (run.ended_at and run.puzzle_set.is_public):
            return run
    raise NotFoundError("There is no such run, or it is not public yet.")


def known_run(run_id: str, viewer: Player | None) -> Run:
    """A visible run, or a secret one on a leaderboard, of which no more than its row may show."""
    try:
        return visible_run(run_id, viewer)
    except NotFoundError:
        if RUN_ID.fullmatch(run_id) and (run := Run.objects.ranked().filter(pk=run_id).first()):
            return run
        raise


def open_runs(player: Player) -> list[Run]:
    """The runs that the player can go on with, oldest first."""
    settle_overdue(player.runs.all())
    return list(player.runs.open().select_related("day").defer("log").order_by("begins_at"))
