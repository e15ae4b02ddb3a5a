"""Telling the moderators about a name or a run."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.actions.credentials import ensure_player
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.accounts.queries.names import name_in_use
from games.errors import NotFoundError
from games.moderation.actions.reports import report
from games.moderation.models import REASON_LENGTH
from games.runs.actions.settling import settled_listed_run
from games.runs.models import Run
from games.web.fields import TextField
from games.web.limits import Limit

REPORTS = Limit("reports", most=60, seconds=3600)


class ReportForm(forms.Form):
    reason = TextField(
        label="What is wrong?",
        max_length=REASON_LENGTH,
        help_text="Only moderators read this. The player is not told who wrote it.",
        widget=forms.Textarea({"rows": 4}),
    )


def report_player(request: HttpRequest, name: str) -> HttpResponse:
    """The report keeps the name that was seen, even if its player has changed it since."""
    found = name_in_use(name)
    if found is None:
        raise NotFoundError("There is no such player.")
    return _report(request, found if isinstance(found, Player) else found.player, found.name, None)


def report_run(request: HttpRequest, run_id: str) -> HttpResponse:
    run = settled_listed_run(run_id, visitor(request))
    return _report(request, run.player, run.player.name, run)


def _report(request: HttpRequest, player: Player, name: str, run: Run | None) -> HttpResponse:
    if player.is_banned:
        raise NotFoundError("There is no such player.")
    form = ReportForm(request.POST or None)
    if not form.is_valid():
        return render(request, "moderation/report.html", {"form": form, "name": name, "run": run})
    REPORTS.spend(request)
    report(ensure_player(request), player, run, form.cleaned_data["reason"], name)
    messages.success(request, "Thank you. A moderator will look at it.")
    return redirect("home")
