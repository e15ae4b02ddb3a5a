"""The moderation log, and the page that asks for each decision's reason."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import admin, messages
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse

from games.accounts.models import BarredName, Player
from games.dailies.models import Day, Event
from games.divisions.actions.turning import turn_every_game
from games.moderation.actions.decisions import (
    ban,
    bar_reported_name,
    clear_run,
    dismiss_report,
    remove_all_runs,
    remove_run,
    rename,
    retitle,
    unban,
    unbar,
    undo,
    undo_obstacle,
    void_day,
    vouch,
)
from games.moderation.admin.forms import ReasonForm, RetitleForm
from games.moderation.models import Decision, Report
from games.moderation.queries import reports_for, version_of
from games.moderation.titles import KINDS, Titled, kind_of
from games.runs.models import Run
from games.staff.base import Section, link, link_to, moment, page, refusals_into, route, staff
from games.staff.site import staff_site
from games.web.versions import seen_version

MODERATE = "games.moderate"


class Option(NamedTuple):
    label: str
    model: type[Model]
    action: Callable[..., Decision]
    effect: str
    takes_version: bool = False
    form: type[ReasonForm] = ReasonForm


OPTIONS = {
    "clear": Option(
        "Clear the run",
        Run,
        clear_run,
        "It may rank. Its player can read your reason.",
        takes_version=True,
    ),
    "remove": Option(
        "Remove the run",
        Run,
        remove_run,
        "It leaves the leaderboards. Its player can read your reason.",
        takes_version=True,
    ),
    "remove-all": Option(
        "Remove all runs",
        Player,
        remove_all_runs,
        "Every run that they have ended leaves the leaderboards. They can read your reason.",
    ),
    "vouch": Option(
        "Vouch for them",
        Player,
        vouch,
        "They are asked for no check, and runs that wait for one rank. Impossible play is held.",
    ),
    "ban": Option("Ban", Player, ban, "They are signed out, and leave every leaderboard."),
    "unban": Option("Unban", Player, unban, "They can sign in, and their results return."),
    "rename": Option(
        "Force a rename",
        Player,
        rename,
        "They get a neutral name to change. The old one is barred.",
        takes_version=True,
    ),
    "bar": Option(
        "Bar the name", Report, bar_reported_name, "Nobody can take it. They keep their new name."
    ),
    "unbar": Option("Lift the bar", BarredName, unbar, "They can take the name back."),
    "void": Option(
        "Void the day", Day, void_day, "None of its runs rank, and it breaks no streak."
    ),
    "void-event": Option(
        "Void the event", Event, void_day, "None of its runs rank, and it counts in no series."
    ),
    **{
        f"retitle-{kind.noun}": Option(
            "Replace the title",
            model,
            retitle,
            "Everyone sees the new one at once, and its reports are closed.",
            takes_version=True,
            form=RetitleForm,
        )
        for model, kind in KINDS.items()
    },
    "dismiss": Option("Close the report", Report, dismiss_report, "Nothing else happens."),
    "undo": Option(
        "Undo",
        Decision,
        undo,
        "Things go back to how they were. Both lines stay in the log.",
    ),
}


@admin.register(Decision, site=staff_site)
class DecisionAdmin(Section[Decision]):
    heading = "Moderation log"
    lede = "Every decision, with who took it and why."
    list_display = [moment("at", "when"), "moderator_name", "measure", "about", "reason", "undo"]
    list_filter = ["measure"]
    list_select_related = [
        "player",
        "run__player",
        "day",
        "event",
        "series",
        "league",
        "report",
        "undone_by",
    ]
    ordering = ["-pk"]
    search_fields = ["moderator_name", "reason", "player__name", "run__player__name"]

    def pages(self) -> list[URLPattern]:
        return [route("<slug:option>/<slug:pk>/", decide, "decide", MODERATE)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        readable = Q(report=None) | Q(report__in=reports_for(staff(request)))
        return super().get_queryset(request).filter(readable)

    def about(self, decision: Decision) -> str:
        former_name = decision.before.get("name")
        who = "which" if decision.titled else "who"
        text = _describe(decision.subject) + (f", {who} was {former_name}" if former_name else "")
        return link_to(text, url_of(decision.subject))

    def undo(self, decision: Decision) -> str:
        if hasattr(decision, "undone_by"):
            return "Undone"
        if undo_obstacle(decision):
            return ""
        return link("Undo", "decide", "undo", decision.pk)


def decide(request: HttpRequest, option: str, pk: str) -> HttpResponse:
    try:
        chosen = OPTIONS[option]
        subject = get_object_or_404(chosen.model, pk=pk)
    except (KeyError, ValueError) as error:
        raise Http404 from error
    # A link to this page names the version that its own page showed.
    seen = seen_version(request) if request.method == "POST" else request.GET.get("seen")
    version = {"seen": seen} if chosen.takes_version else {}
    neutral = {"title": f"Untitled {kind_of(subject).noun}"} if isinstance(subject, Titled) else {}
    form = chosen.form(request.POST or None, initial=neutral)
    if form.is_valid():
        turn_every_game()  # A decision must not change a week that is over but was not yet read.
        with refusals_into(form):
            decision = chosen.action(staff(request), subject, **form.cleaned_data, **version)
            messages.success(request, f"{decision.get_measure_display()}. It is in the log.")
            return redirect(_what_next(subject))
    return page(
        request,
        "moderation/decide",
        chosen.label,
        form=form,
        option=chosen,
        about=_describe(subject),
        back=url_of(subject),
        version=version_of(subject) if seen is None else seen,
    )


def log_lines(decisions: QuerySet[Decision]) -> list[tuple[Decision, bool]]:
    """The decisions, newest first, each with whether it can be undone."""
    return [(line, not undo_obstacle(line)) for line in decisions.order_by("-pk")]


def url_of(subject: Model) -> str:
    if isinstance(subject, Decision):
        return url_of(subject.subject)
    if isinstance(subject, BarredName):
        return url_of(subject.player)
    if isinstance(subject, Day):
        return reverse("admin:day", args=[subject.game, subject.date])
    if isinstance(subject, Titled):
        return reverse(f"admin:{kind_of(subject).noun}-record", args=[subject.pk])
    return reverse(f"admin:{subject._meta.model_name}", args=[subject.pk])


def _what_next(subject: Model) -> str:
    """Back to the queue, if that is where such things wait."""
    return reverse("admin:queue") if isinstance(subject, Run | Report) else url_of(subject)


def _describe(subject: Model) -> str:
    if isinstance(subject, Decision):
        return f"{subject.get_measure_display()}: {_describe(subject.subject)}"
    if isinstance(subject, Run):
        return f"{subject.rules.title} run by {subject.player}"
    if isinstance(subject, Titled):
        return f"The {kind_of(subject).noun} {subject}"
    return str(subject)
