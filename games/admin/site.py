"""The admin's front page and its door."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from games.errors import NotAllowedError
from games.models import Report, Run, Verdict
from games.queries.callers import visitor


class StaffSite(admin.AdminSite):
    site_header = site_title = "Fewest admin"
    index_title = "Overview"
    index_template = "admin/desk/index.html"
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        waiting = {
            "held_runs": Run.objects.filter(verdict=Verdict.HELD),
            "open_reports": Report.objects.filter(is_open=True),
        }
        return super().index(request, waiting)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    # Passwords go through the site's own pages, which limit guesses and revoke tokens.

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        player = visitor(request)
        if player is None or player.is_guest:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            raise NotAllowedError("These pages are for the site's curators and moderators.")
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change-password")


staff_site = StaffSite()
