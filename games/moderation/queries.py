"""What a moderator may read, and which version of a case they are looking at."""

from django.db.models import Model, Q, QuerySet

from games.accounts.models import Player
from games.moderation.models import Measure, Report, ReportKind
from games.runs.models import Run

_ACTIONS = (Measure.REMOVE, Measure.REMOVE_ALL, Measure.BAN, Measure.RENAME, Measure.BAR)


def reports_for(viewer: Player) -> QuerySet[Report]:
    """Nobody reads the reports about themselves, except an admin with nobody to leave them to."""
    moderates = Q(is_superuser=True) | Q(groups__permissions__codename="moderate")
    others = Player.objects.filter(moderates, is_staff=True, is_banned=False).exclude(pk=viewer.pk)
    if viewer.is_superuser and not others.exists():
        return Report.objects.all()
    return Report.objects.exclude(player=viewer)


def reports_acted_on(reporter: Player) -> QuerySet[Report]:
    """Their reports that led to a decision which stands, and of which they have not been told."""
    untold = reporter.reports_made.filter(kind=ReportKind.COMPLAINT, reporter_told=False)
    return untold.filter(closed_by__measure__in=_ACTIONS, closed_by__undone_by=None).order_by("pk")


def version_of(subject: Model) -> str:
    """What a decision rests on: a player's name, or a run's verdict."""
    if isinstance(subject, Player):
        return subject.name
    return subject.verdict if isinstance(subject, Run) else ""


def roles_of(player: Player) -> str:
    roles = [group.name for group in player.groups.order_by("name")]
    return ", ".join(roles + ["Admin"] * player.is_superuser) or "no role"
