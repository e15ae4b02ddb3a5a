"""What a moderator may read, and which version of a case they are looking at."""

from django.db.models import Model, Q, QuerySet

from games.accounts.models import Player
from games.gradebook.signals import Judge
from games.infra.prepared import Prepared, Slot
from games.leagues.queries import is_owner, leagues_of
from games.moderation.models import THE_SITE, Measure, Report, ReportKind
from games.moderation.titles import Titled, title_of
from games.runs.models import Run

_ACTIONS = (
    Measure.REMOVE,
    Measure.REMOVE_ALL,
    Measure.BAN,
    Measure.RENAME,
    Measure.BAR,
    Measure.RETITLE,
)


def reports_for(viewer: Player) -> QuerySet[Report]:
    """Nobody reads the reports about themselves, except an admin with nobody to leave them to."""
    moderates = Q(is_superuser=True) | Q(groups__permissions__codename="moderate")
    others = Player.objects.filter(moderates, is_staff=True, is_banned=False).exclude(pk=viewer.pk)
    if viewer.is_superuser and not others.exists():
        return Report.objects.all()
    return Report.objects.exclude(about_player(viewer))


def about_player(player: Player) -> Q:
    """A condition on reports: of the player, or of a title that they answer for."""
    owned = [league for league in leagues_of(player) if is_owner(league, player)]
    made = Q(event__maker=player) | Q(series__maker=player)
    in_owned = Q(league__in=owned) | Q(event__league__in=owned) | Q(series__league__in=owned)
    return Q(player=player) | made | in_owned


def reports_acted_on(reporter: Player | Slot) -> QuerySet[Report]:
    """Their reports that led to a decision which stands, and of which they have not been told."""
    untold = Report.objects.filter(
        reporter=reporter, kind=ReportKind.COMPLAINT, reporter_told=False
    )
    return untold.filter(closed_by__measure__in=_ACTIONS, closed_by__undone_by=None).order_by("pk")


untold_reports = Prepared(reports_acted_on)
"""The same as a list, by the reporter's id."""


def last_judge(run: Run) -> Judge | None:
    """Who had the last word on an ended run. An undo is a moderator's word too."""
    lines = run.decisions.exclude(measure=Measure.HOLD)
    last = lines.exclude(moderator=None, moderator_name=THE_SITE).order_by("pk").last()
    removals = run.player.decisions.filter(measure=Measure.REMOVE_ALL, undone_by=None)
    # A run that was removed already is not listed in a later removal of them all.
    if any(run.pk in each.before["runs"] or (last and each.pk > last.pk) for each in removals):
        return Judge.MODERATOR
    if last is None:
        return None
    return Judge.OWNER if last.by_owner else Judge.MODERATOR


def version_of(subject: Model) -> str:
    """What a decision rests on: a player's name, a title, or a run's verdict."""
    if isinstance(subject, Titled):
        return title_of(subject)
    if isinstance(subject, Player):
        return subject.name
    return subject.verdict if isinstance(subject, Run) else ""


def roles_of(player: Player) -> str:
    roles = [group.name for group in player.groups.order_by("name")]
    return ", ".join(roles + ["Admin"] * player.is_superuser) or "no role"
