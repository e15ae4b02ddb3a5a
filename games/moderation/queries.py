"""What a moderator may read, and which version of a case they are looking at."""

from django.db.models import Model, Q, QuerySet

from games.accounts.models import Player
from games.moderation.models import Report
from games.runs.models import Run


def reports_for(viewer: Player) -> QuerySet[Report]:
    """Nobody reads the reports about themselves, except an admin with nobody to leave them to."""
    moderates = Q(is_superuser=True) | Q(groups__permissions__codename="moderate")
    others = Player.objects.filter(moderates, is_staff=True, is_banned=False).exclude(pk=viewer.pk)
    if viewer.is_superuser and not others.exists():
        return Report.objects.all()
    return Report.objects.exclude(player=viewer)


def version_of(subject: Model) -> str:
    """What a decision rests on: a player's name, or a run's verdict."""
    if isinstance(subject, Player):
        return subject.name
    return subject.verdict if isinstance(subject, Run) else ""


def roles_of(player: Player) -> str:
    roles = [group.name for group in player.groups.order_by("name")]
    return ", ".join(roles + ["Admin"] * player.is_superuser) or "no role"
