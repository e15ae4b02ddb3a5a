from django.db import transaction

from games.errors import BadInputError, NotFoundError
from games.models import Player, Run
from games.models.moderation import Report
from games.queries.runs import RUN_ID, visible_run


def reportable_run(run_id: str, viewer: Player | None) -> Run:
    """A run that the viewer can know of: a public one, or one on a leaderboard."""
    ranked = Run.objects.ranked().select_related("player", "day")
    listed = ranked.filter(pk=run_id).first() if RUN_ID.fullmatch(run_id) else None
    return listed or visible_run(run_id, viewer)


def reportable_player(name: str) -> Player:
    player = Player.objects.named(name).filter(is_banned=False).first()
    if player is None:
        raise NotFoundError("Nobody has that name.")
    return player


@transaction.atomic
def report(reporter: Player, player: Player, run: Run | None, reason: str) -> Report:
    """File a report. While it is open, the same reporter's next one replaces its words."""
    if reporter == player:
        raise BadInputError("You cannot report yourself.")
    Player.objects.lock(reporter.pk)
    about = {"reporter": reporter, "player": player, "run": run, "is_open": True}
    filed = Report.objects.filter(**about).first() or Report(**about)
    filed.name, filed.reason = player.name, reason
    filed.save()
    return filed
