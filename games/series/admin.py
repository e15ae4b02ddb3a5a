"""The series of the whole site. A league's are its owners' to run, outside the admin."""

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.formats import date_format

from games.dailies.models import TITLE_LENGTH, Event
from games.engine.rules import rules_for
from games.series.actions import change_series, create_series, delete_series
from games.series.models import Series
from games.series.queries import events_for, version_of
from games.staff.base import Section, link, moment, page, refusals_into, route, staff
from games.staff.forms import Checklist
from games.staff.site import staff_site
from games.web.fields import TextField
from games.web.versions import seen_version

RUN_SERIES = "games.change_series"


class EventChoices(Checklist[Event]):
    def label_from_instance(self, event: Event) -> str:
        opens = date_format(timezone.localtime(event.opens_at), "j M Y")
        return f"{event} ({rules_for(event.game).title}, {opens})"


class SeriesForm(forms.Form):
    title = TextField(max_length=TITLE_LENGTH)
    events = EventChoices(
        events_for(None),
        error_messages={
            "required": "Tick at least one event.",
            "invalid_choice": "An event that you ticked has been deleted.",
        },
    )
    counted = forms.IntegerField(
        label="Events that count",
        required=False,
        min_value=1,
        help_text="Each player’s best so many. If empty, all of them.",
    )


@admin.register(Series, site=staff_site)
class SeriesAdmin(Section[Series]):
    heading = "Series"
    lede = "Each sums several of the site’s events of one game."
    change_list_template = "admin/series/list.html"
    list_display = ["name", "counting", moment("created_at", "made")]
    ordering = ["-created_at"]
    search_fields = ["title"]

    def pages(self) -> list[URLPattern]:
        return [
            route("new/", new, "new-series", RUN_SERIES),
            route("<slug:pk>/", change, "series", RUN_SERIES),
            route("<slug:pk>/delete/", delete, "delete-series", RUN_SERIES),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Series]:
        return super().get_queryset(request).filter(league=None).prefetch_related("events")

    @admin.display(description="title", ordering="title")
    def name(self, series: Series) -> str:
        return link(series, "series", series.pk)

    @admin.display(description="events that count")
    def counting(self, series: Series) -> str:
        size = len(series.events.all())
        return f"Best {series.counted} of {size}" if series.counted else f"All {size}"


def new(request: HttpRequest) -> HttpResponse:
    form = SeriesForm(request.POST or None)
    if form.is_valid():
        with refusals_into(form):
            series = create_series(staff(request), None, **form.cleaned_data)
            messages.success(request, "The series is made.")
            return redirect("admin:series", series.pk)
    return page(request, "series/form", "New series", form=form)


def change(request: HttpRequest, pk: str) -> HttpResponse:
    series = Series.objects.filter(pk=pk, league=None).first()
    if series is None:
        return _gone(request)
    initial = {"title": series.title, "events": series.events.all(), "counted": series.counted}
    form = SeriesForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_into(form):
            change_series(series, **form.cleaned_data, seen=seen_version(request))
            messages.success(request, "The series is saved.")
            return redirect("admin:series", pk)
    return page(
        request, "series/form", series.title, form=form, series=series, version=version_of(series)
    )


def delete(request: HttpRequest, pk: str) -> HttpResponse:
    series = Series.objects.filter(pk=pk, league=None).first()
    if series is None:
        return _gone(request)
    form = forms.Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_into(form):
            delete_series(series, seen_version(request))
            messages.success(request, f"“{series}” is deleted.")
            return redirect("admin:games_series_changelist")
    title = f"Delete “{series}”?"
    return page(
        request, "series/delete", title, form=form, series=series, version=version_of(series)
    )


def _gone(request: HttpRequest) -> HttpResponse:
    messages.warning(request, "The site has no such series. It may have been deleted.")
    return redirect("admin:games_series_changelist")
