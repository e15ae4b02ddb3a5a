from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Case, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern

from games.moderation.admin.decisions import log_lines
from games.moderation.admin.titles import record, title_context
from games.moderation.models import Report, ReportKind
from games.moderation.queries import about_player, reports_for
from games.moderation.titles import KINDS
from games.staff.base import Section, link, moment, page, route, staff
from games.staff.filters import QueueFilter
from games.staff.site import staff_site

SEE_REPORTS = "games.view_report"


class StateFilter(QueueFilter):
    title = parameter_name = "state"
    queues = {"open": ("Open", {"is_open": True}), "closed": ("Closed", {"is_open": False})}


@admin.register(Report, site=staff_site)
class ReportAdmin(Section[Report]):
    heading = "Reports"
    lede = "Players’ reports and appeals, and the patterns that the site has noticed."
    list_display = ["about", "reason", "written_by", moment("created_at", "received")]
    list_filter = [StateFilter]
    ordering = ["-pk"]
    search_fields = ["name", "reason"]

    def pages(self) -> list[URLPattern]:
        records = [
            route(f"{noun}/<slug:pk>/", partial(record, model=model), f"{noun}-record", SEE_REPORTS)
            for model, (noun, *_) in KINDS.items()
        ]
        return [route("<int:pk>/", show, "report", SEE_REPORTS), *records]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return _readable(request)

    @admin.display(description="reporter")
    def written_by(self, report: Any) -> str:
        return str(report.written_by)

    def about(self, report: Report) -> str:
        return link(report, "report", report.pk)


def show(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(_readable(request), pk=pk)
    lines = log_lines((report.decisions.all() | report.closed_by.all()).distinct())
    about = title_context(report.titled) if report.titled else {}
    return page(request, "moderation/report", str(report), report=report, lines=lines, **about)


def _readable(request: HttpRequest) -> QuerySet[Report]:
    """An admin who has to read a report about themselves is not told who wrote it."""
    viewer = staff(request)
    written_by = Case(
        When(kind=ReportKind.PATTERN, then=Value("the site")),
        When(about_player(viewer), then=Value("a player")),
        default=Coalesce("reporter__name", Value("a deleted player")),
    )
    reports = reports_for(viewer).select_related("event", "series", "league")
    return reports.annotate(written_by=written_by)
