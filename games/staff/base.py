"""What all of the admin's sections share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR
from django.contrib.auth.decorators import permission_required
from django.db.models import Model, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from games.accounts.models import Player
from games.errors import RefusedError
from games.infra.text import normal_line
from games.staff.paging import NearsightedPaginator
from games.staff.site import staff_site

M = TypeVar("M", bound=Model)


class Section(admin.ModelAdmin[M]):
    """A list with pages of its own. It has no stock forms, as they would bypass the actions."""

    heading: str
    lede: str

    actions = None
    change_list_template = "admin/staff/list.html"
    list_display_links = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def pages(self) -> list[URLPattern]:
        return []

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading, "lede": self.lede})

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> NearsightedPaginator:
        return NearsightedPaginator(queryset, per_page, request.GET.get(PAGE_VAR, ""))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        return super().get_search_results(request, queryset, normal_line(search_term))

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
        # Django allows a filter on any column, which could be used to guess a secret one.
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.removesuffix("__exact") in offered and value.isprintable()


def route(pattern: str, view: Callable[..., HttpResponse], name: str, needs: str) -> URLPattern:
    guarded = permission_required(needs, raise_exception=True)(view)
    return path(pattern, staff_site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = {**staff_site.each_context(request), "title": title, **context}
    return render(request, f"admin/{template}.html", context)


def staff(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def link(text: object, name: str, *args: object) -> str:
    return link_to(text, reverse(f"admin:{name}", args=args))


def link_to(text: object, url: str) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text)


def moment(field: str, heading: str) -> Callable[[Model], str]:
    """A list's column of instants, written as the rest of the site writes them."""

    @admin.display(description=heading, ordering=field)
    def column(row: Model) -> str:
        return date_format(timezone.localtime(getattr(row, field)), "j M Y, H:i")

    return column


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
