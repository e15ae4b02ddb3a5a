from django.db import transaction

from games.accounts.models import Player
from games.errors import BadInputError
from games.moderation.models import Report
from games.runs.models import Run


@transaction.atomic
def report(
    reporter: Player, player: Player, run: Run | None, reason: str, name: str = ""
) -> Report:
    """File a report. While it is open, the same reporter's next one replaces its words."""
    if reporter == player:
        raise BadInputError("You cannot report yourself.")
    Player.objects.lock(reporter.pk)
    about = {"reporter": reporter, "player": player, "run": run, "is_open": True}
    name = name or player.name
    same = Report.objects.filter(**about) if run else Report.objects.filter(**about, name=name)
    filed = same.first() or Report(**about)
    filed.name, filed.reason = name, reason
    filed.save()
    return filed
