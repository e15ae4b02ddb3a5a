"""The admin site, and what all of its sections share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from games.errors import NotAllowedError, RefusedError
from games.models import Player, Report, Run, Verdict
from games.queries.callers import visitor

M = TypeVar("M", bound=Model)

SEE_SETS = "games.view_draft"
EDIT_SETS = "games.change_draft"
SCHEDULE = "games.change_day"
MODERATE = "games.moderate"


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


class Section(admin.ModelAdmin[M]):
    """A list with pages of its own. It has none of the stock forms, which would skip actions."""

    heading: str
    lede: str

    actions = None
    change_list_template = "admin/desk/list.html"
    list_display_links = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def pages(self) -> list[URLPattern]:
        return []

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading, "lede": self.lede})

    def get_urls(self) -> list[URLPattern]:
        listing = self.admin_site.admin_view(self.changelist_view)
        name = f"games_{self.opts.model_name}_changelist"
        return [path("", listing, name=name), *self.pages()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets a list be filtered by any column, which would spell out a secret one.
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.removesuffix("__exact") in offered and value.isprintable()


def route(pattern: str, view: Callable[..., HttpResponse], name: str, needs: str) -> URLPattern:
    guarded = permission_required(needs, raise_exception=True)(view)
    return path(pattern, staff_site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = {**staff_site.each_context(request), "title": title, **context}
    return render(request, f"admin/desk/{template}.html", context)


def staff(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def link(text: object, name: str, *args: object) -> str:
    return link_to(text, reverse(f"admin:{name}", args=args))


def link_to(text: object, url: str) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text)


@contextmanager
def refusals_into(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        form.add_error(None, error.message)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        messages.error(request, error.message)
