"""Telling the moderators about a name, a title or a run, one's own held run included."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.http import require_POST

from games.accounts.actions.credentials import ensure_player
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.accounts.queries.names import name_in_use
from games.errors import ChangedError, NotFoundError
from games.events.queries import visible_event
from games.leagues.queries import invited_league, visible_league
from games.moderation.actions.reports import acknowledge_reports, appeal, report, report_title
from games.moderation.models import REASON_LENGTH, ReportKind
from games.moderation.titles import Titled, kind_of, title_of
from games.runs.actions.settling import settled_listed_run, settled_run
from games.runs.models import Run, Verdict
from games.series.queries import visible_series
from games.web.fields import TextField
from games.web.limits import Limit
from games.web.versions import seen_version

REPORTS = Limit(
    "reports", most=60, seconds=3600, refusal=gettext_noop("Too many reports from your address.")
)


class ReportForm(forms.Form):
    reason = TextField(
        label=gettext_lazy("What is wrong?"),
        max_length=REASON_LENGTH,
        help_text=gettext_lazy("Only moderators read this. Nobody else is told who wrote it."),
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )


class AppealForm(forms.Form):
    note = TextField(
        label=gettext_lazy("What should the moderators know?"),
        max_length=REASON_LENGTH,
        help_text=gettext_lazy(
            "If you cannot take a check, say so. A moderator can vouch for you instead."
        ),
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )


def report_player(request: HttpRequest, name: str) -> HttpResponse:
    """The report keeps the name that was seen, even if its player has changed it since."""
    found = name_in_use(name)
    player = found if found is None or isinstance(found, Player) else found.player
    if found is None or player is None or not player.is_visible_to(visitor(request)):
        raise NotFoundError(_("There is no such player."))
    return _report(request, player, found.name, None)


def report_run(request: HttpRequest, run_id: str) -> HttpResponse:
    run = settled_listed_run(run_id, visitor(request))
    return _report(request, run.player, run.player.name, run)


def _report(request: HttpRequest, player: Player, name: str, run: Run | None) -> HttpResponse:
    if player.is_banned:
        raise NotFoundError(_("There is no such player."))
    form = ReportForm(request.POST or None)
    if not form.is_valid():
        return render(request, "moderation/report.html", {"form": form, "name": name, "run": run})
    REPORTS.spend(request)
    report(ensure_player(request), player, run, form.cleaned_data["reason"], name)
    return _thank(request)


def report_event(request: HttpRequest, event_id: str) -> HttpResponse:
    return _report_title(request, visible_event(event_id, visitor(request)))


def report_series(request: HttpRequest, series_id: str) -> HttpResponse:
    return _report_title(request, visible_series(series_id, visitor(request)))


def report_league(request: HttpRequest, league_id: str) -> HttpResponse:
    """An invitation shows the league's name too, so whoever holds one can report it."""
    invite = request.GET.get("invite")
    if invite and (league := invited_league(invite)).pk == league_id:
        return _report_title(request, league)
    return _report_title(request, visible_league(league_id, visitor(request)))


def _report_title(request: HttpRequest, titled: Titled) -> HttpResponse:
    form = ReportForm(request.POST or None)
    if form.is_valid():
        REPORTS.spend(request)
        reason = form.cleaned_data["reason"]
        try:
            report_title(ensure_player(request), titled, reason, seen_version(request))
        except ChangedError as error:
            form.add_error(None, error.message)
        else:
            return _thank(request)
    context = {"form": form, "kind": kind_of(titled), "version": title_of(titled)}
    return render(request, "moderation/report_title.html", context)


def _thank(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Thank you. A moderator will look at it."))
    return redirect("home")


def appeal_run(request: HttpRequest, run_id: str) -> HttpResponse:
    run = settled_run(run_id, visitor(request))
    earlier = run.reports.filter(kind=ReportKind.APPEAL).first()
    is_answered = earlier and not earlier.is_open
    if run.player != visitor(request) or run.verdict != Verdict.HELD or is_answered:
        return redirect("result", run_id=run.id)
    form = AppealForm(request.POST or None, initial={"note": earlier and earlier.reason})
    if not form.is_valid():
        return render(request, "moderation/appeal.html", {"form": form, "run": run})
    REPORTS.spend(request)
    appeal(run.player, run, form.cleaned_data["note"])
    return redirect("result", run_id=run.id)


@require_POST
def reports_seen(request: HttpRequest, number: int) -> HttpResponse:
    if player := visitor(request):
        acknowledge_reports(player, last_id=number)
    return redirect("home")
