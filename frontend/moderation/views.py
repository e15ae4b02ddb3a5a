"""Telling the moderators about a name or a run."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.actions.credentials import ensure_player
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.errors import NotFoundError
from games.moderation.actions.reports import report
from games.moderation.models import REASON_LENGTH
from games.runs.actions.settling import settled_listed_run
from games.runs.models import Run
from games.web.limits import Limit

REPORTS = Limit("reports", most=60, seconds=3600)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label="What is wrong?",
        max_length=REASON_LENGTH,
        help_text="Only moderators read this. The player is not told who wrote it.",
        widget=forms.Textarea({"rows": 4}),
    )


def report_player(request: HttpRequest, name: str) -> HttpResponse:
    return _report(request, Player.objects.named(name).first(), None)


def report_run(request: HttpRequest, run_id: str) -> HttpResponse:
    run = settled_listed_run(run_id, visitor(request))
    return _report(request, run.player, run)


def _report(request: HttpRequest, player: Player | None, run: Run | None) -> HttpResponse:
    if player is None or player.is_banned:
        raise NotFoundError("There is no such player.")
    form = ReportForm(request.POST or None)
    if not form.is_valid():
        return render(
            request, "moderation/report.html", {"form": form, "player": player, "run": run}
        )
    REPORTS.spend(request)
    report(ensure_player(request), player, run, form.cleaned_data["reason"])
    messages.success(request, "Thank you. A moderator will look at it.")
    return redirect("home")
