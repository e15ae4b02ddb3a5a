from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern

from games.moderation.admin.decisions import log_lines
from games.moderation.models import Report
from games.staff.base import Section, link, moment, page, route
from games.staff.filters import QueueFilter
from games.staff.site import staff_site

staff_site.queues["open_reports"] = Report.objects.filter(is_open=True)


class StateFilter(QueueFilter):
    title = parameter_name = "state"
    queues = {"open": ("Open", {"is_open": True}), "closed": ("Closed", {"is_open": False})}


@admin.register(Report, site=staff_site)
class ReportAdmin(Section[Report]):
    heading = "Reports"
    lede = "Names and runs that players have asked you to look at."
    list_display = ["about", "reason", "reporter", moment("created_at", "received")]
    list_filter = [StateFilter]
    list_select_related = ["reporter"]
    ordering = ["-pk"]
    search_fields = ["name", "reason"]

    def pages(self) -> list[URLPattern]:
        return [route("<int:pk>/", show, "report", "games.view_report")]

    def about(self, report: Report) -> str:
        return link(report, "report", report.pk)


def show(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    lines = log_lines((report.decisions.all() | report.closed_by.all()).distinct())
    return page(request, "moderation/report", str(report), report=report, lines=lines)
