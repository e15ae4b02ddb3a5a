"""Runs by verdict, and the evidence, replay and timings of any one."""

from itertools import pairwise
from statistics import median
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.formats import date_format
from django.utils.html import format_html

from games.curation.admin.secrecy import has_finished, may_show
from games.engine.history import PlayedPuzzle
from games.engine.rules import Rules
from games.moderation.admin.decisions import log_lines
from games.moderation.admin.evidence import evidence_of
from games.moderation.admin.forms import ReasonForm
from games.moderation.queries import reports_for
from games.review.queries.review import review_json
from games.runs.models import Mode, Run, Verdict
from games.staff.base import Section, link, moment, page, route, staff
from games.staff.filters import GameFilter, QueueFilter
from games.staff.site import staff_site
from games.trust.pace_check import is_inhuman


def judgeable_runs() -> QuerySet[Run]:
    """Ended runs, except deleted players' and curators' tests, whose puzzles are still secret."""
    ended = Run.objects.filter(ended_at__isnull=False, player__deleted_at=None)
    return ended.exclude(mode=Mode.TEST)


class VerdictFilter(QueueFilter):
    title = parameter_name = "verdict"
    queues = {
        "held": ("Held", {"verdict": Verdict.HELD}),
        "cleared": ("Cleared", {"verdict": Verdict.CLEARED}),
        "removed": ("Removed", {"verdict": Verdict.REMOVED}),
        "any": ("Any daily run", {"mode": Mode.DAILY}),
        "events": ("Any run of an event", {"mode": Mode.EVENT}),
    }


@admin.register(Run, site=staff_site)
class RunAdmin(Section[Run]):
    heading = "Runs"
    lede = "A held run is off the leaderboards until you clear or remove it."
    list_display = ["name", "daily", "score", "seconds", "reason", moment("ended_at", "ended")]
    list_filter = [VerdictFilter, GameFilter]
    ordering = ["-ended_at"]
    search_fields = ["player__name"]

    def pages(self) -> list[URLPattern]:
        return [route("<slug:pk>/", show, "run", "games.view_run")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return judgeable_runs().select_related("player", "day", "event").defer("log")

    @admin.display(description="run by")
    def name(self, run: Run) -> str:
        return link(run.player, "run", run.pk)

    @admin.display(description="set", ordering="day__date")
    def daily(self, run: Run) -> str:
        if run.event:
            return format_html("{}, <bdi>{}</bdi>", run.rules.title, run.event)
        return f"{run.rules.title}, {date_format(run.day.date, 'j M Y') if run.day else run.mode}"

    @admin.display(description="time", ordering="time_ms")
    def seconds(self, run: Run) -> str:
        return f"{run.time_ms / 1000:.2f}\N{NO-BREAK SPACE}s"

    def reason(self, run: Run) -> str:
        return run.verdict_text


def show(request: HttpRequest, pk: str) -> HttpResponse:
    run = get_object_or_404(judgeable_runs().select_related("player", "day", "puzzle_set"), pk=pk)
    contest = run.contest
    context: dict[str, Any] = {"finished": contest and has_finished(request, contest)}
    if run.puzzle_set.is_public or (contest and may_show(request, contest, f"Run {run.pk}")):
        if request.method == "POST":  # They have just agreed to see it.
            return redirect("admin:run", pk)
        played = run.played_puzzles()
        context["timings"] = [_timing(run.rules, puzzle) for puzzle in played]
        context["review"] = review_json(run, disclose=True)
    return page(
        request,
        "moderation/run",
        f"{run.rules.title} run by {run.player}",
        run=run,
        seconds=run.time_ms / 1000,
        evidence=evidence_of(run),
        form=ReasonForm(),
        reports=reports_for(staff(request)).filter(run=run).order_by("-pk"),
        lines=log_lines(run.decisions.all()),
        **context,
    )


def _timing(rules: Rules, played: PlayedPuzzle) -> dict[str, Any]:
    attempt, times = played.result.attempt, played.move_times_ms
    gaps = [later - earlier for earlier, later in pairwise(times)]
    return {
        "par": attempt.par,
        "moves": len(times),
        "outcome": played.result.outcome.replace("_", " "),
        "seconds": played.result.time_ms / 1000,
        "first_ms": times[0] if times else None,
        "gap_ms": round(median(gaps)) if gaps else None,
        "credit_ms": attempt.credit_ms,
        "inhuman": is_inhuman(rules, played),
    }
