"""Reports, appeals, and the patterns that the site reports itself."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.errors import BadInputError, ConflictError, NotFoundError
from games.infra.language import isolate
from games.moderation.models import Report, ReportKind
from games.moderation.queries import reports_acted_on
from games.moderation.titles import Titled, kind_of, title_of
from games.runs.models import Run, Verdict
from games.web.versions import require_unchanged

_REST_BETWEEN_PATTERNS = timedelta(days=28)
_JUST_DELETED = {
    "event": gettext_lazy("That event has just been deleted."),
    "series": gettext_lazy("That series has just been deleted."),
    "league": gettext_lazy("That league has just been deleted."),
}


@transaction.atomic
def report(
    reporter: Player, player: Player, run: Run | None, reason: str, name: str = ""
) -> Report:
    """File a report. While it is open, the same reporter's next one replaces its words."""
    if reporter == player:
        raise BadInputError(_("You cannot report yourself."))
    Player.objects.lock(reporter.pk)
    about = {"reporter": reporter, "player": player, "run": run, "is_open": True}
    name = name or player.name
    same = Report.objects.filter(**about) if run else Report.objects.filter(**about, name=name)
    filed = same.first() or Report(**about)
    filed.name, filed.reason = name, reason
    filed.save()
    return filed


@transaction.atomic
def report_title(reporter: Player, titled: Titled, reason: str, seen: str | None = None) -> Report:
    """The same for a title, which the report keeps. `seen` is the one that the reporter read."""
    Player.objects.lock(reporter.pk)
    stored = type(titled).objects.select_for_update(no_key=True).filter(pk=titled.pk).first()
    if stored is None:
        raise NotFoundError(_JUST_DELETED[kind_of(titled).noun])
    title = title_of(stored)
    # Translators: "It" is a title or a league's name.
    changed = _("It has been changed meanwhile, and is now “%(title)s”.")
    require_unchanged(seen, title, changed % {"title": isolate(title)})
    about = {"reporter": reporter, "name": title, "is_open": True, kind_of(stored).noun: stored}
    filed = Report.objects.filter(**about).first() or Report(**about)
    filed.reason = reason
    filed.save()
    return filed


@transaction.atomic
def appeal(player: Player, run: Run, note: str) -> Report:
    """A held run has one appeal. While it is open, a new note replaces its words."""
    Player.objects.lock(player.pk)
    if not player.runs.filter(pk=run.pk, verdict=Verdict.HELD).exists():
        raise ConflictError(_("Only a held run of your own can be appealed."))
    about = {"kind": ReportKind.APPEAL, "reporter": player, "player": player, "run": run}
    filed = Report.objects.filter(**about).first() or Report(**about)
    if not filed.is_open:
        raise ConflictError(_("A moderator has answered your appeal already."))
    filed.name, filed.reason = player.name, note
    filed.save()
    return filed


def report_pattern(run: Run, reason: str) -> None:
    """Once in a while for a player and a game. The caller has the player locked."""
    earlier = run.player.reports.filter(kind=ReportKind.PATTERN, run__game=run.game)
    lately = Q(created_at__gt=timezone.now() - _REST_BETWEEN_PATTERNS)
    if not earlier.filter(lately | Q(is_open=True)).exists():
        run.player.reports.create(
            kind=ReportKind.PATTERN, run=run, name=run.player.name, reason=reason
        )


def acknowledge_reports(reporter: Player, last_id: int) -> None:
    """They have seen that their reports, up to that one, led to action."""
    seen = reports_acted_on(reporter).filter(pk__lte=last_id)
    Report.objects.filter(pk__in=seen).update(reporter_told=True)
