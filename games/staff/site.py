"""The admin's front page, and the ways in and out of it."""

from collections.abc import Callable, Sized
from functools import partial, wraps
from typing import Any, TypeVar, cast

from django.contrib import admin
from django.contrib.auth.views import LogoutView, redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, reverse

from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.errors import NotAllowedError
from games.staff.rights import has_staff_rights

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class StaffSite(admin.AdminSite):
    index_title = "Overview"
    index_template = "admin/staff/index.html"
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.extra_urls: list[URLPattern] = []
        self.queues: dict[str, Callable[[Player], Sized]] = {}
        """What waits for a member of staff, by its name in the front page's template."""

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [*self.extra_urls, *super().get_urls()]

    def has_permission(self, request: HttpRequest) -> bool:
        player = visitor(request)
        return player is not None and super().has_permission(request) and has_staff_rights(player)

    def admin_view(self, view: View, cacheable: bool = False) -> View:
        """Django would send staff who still owe their second factor to sign in again."""
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def asking(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.user.is_staff and not self.has_permission(request):
                return redirect_to_login(request.get_full_path(), "second-factor")
            return guarded(request, *args, **kwargs)

        return cast(View, asking)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        viewer = request.user
        assert isinstance(viewer, Player)
        waiting = {name: partial(find, viewer) for name, find in self.queues.items()}
        return super().index(request, waiting)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    # Passwords go through the site's own pages, which limit guesses and revoke tokens.

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        player = visitor(request)
        if player is None or player.is_guest:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not player.is_staff:
            raise NotAllowedError("These pages are for the site's curators and moderators.")
        return redirect("admin:index")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if request.method != "POST":
            return redirect("sign-out")
        return LogoutView.as_view(next_page="home")(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change-password")


staff_site = StaffSite()
