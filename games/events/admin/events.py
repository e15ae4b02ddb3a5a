"""The events of the whole site. A league's are its owners' to run, outside the admin."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.formats import date_format

from games.accounts.models import Player
from games.curation.admin.calendar import chosen_rules
from games.curation.admin.permissions import SEE_SETS
from games.curation.admin.secrecy import has_finished, may_show
from games.curation.cards import cards_of
from games.dailies.models import Event
from games.engine.rules import GAMES, Rules, rules_for
from games.engine.rules.base import NO_CLOCK, USUAL_CLOCK
from games.events.actions.making import (
    change_event,
    check_plan,
    create_event,
    delete_event,
    event_version,
)
from games.events.actions.scheduling import schedule_saved_set
from games.events.admin.forms import NewEventForm, PlanForm, TitleForm
from games.events.sets import generated_set
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.staff.base import Section, link, moment, page, refusals_into, route, staff
from games.staff.filters import GameFilter
from games.staff.site import staff_site
from games.web.versions import require_unchanged, seen_version

SEE_EVENTS = "games.view_event"
RUN_EVENTS = "games.change_event"
USUAL_LENGTH = timedelta(days=7)


@admin.register(Event, site=staff_site)
class EventAdmin(Section[Event]):
    heading = "Events"
    lede = "Contests for the whole site, beside the dailies."
    change_list_template = "admin/events/list.html"
    list_display = [
        "name",
        "played",
        "state",
        moment("opens_at", "opens"),
        moment("closes_at", "closes"),
    ]
    list_filter = [GameFilter]
    ordering = ["-opens_at"]
    search_fields = ["title"]

    def pages(self) -> list[URLPattern]:
        return [
            route("new/", new, "new-event", RUN_EVENTS),
            route("<slug:pk>/", show, "event", SEE_EVENTS),
            route("<slug:pk>/change/", change, "change-event", RUN_EVENTS),
            route("<slug:pk>/delete/", delete, "delete-event", RUN_EVENTS),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).filter(is_site_wide=True)

    @admin.display(description="title", ordering="title")
    def name(self, event: Event) -> str:
        return link(event, "event", event.pk)

    @admin.display(description="game", ordering="game")
    def played(self, event: Event) -> str:
        return rules_for(event.game).title

    def state(self, event: Event) -> str:
        return _state(event)


def with_event(view: Callable[[HttpRequest, Event], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def found(request: HttpRequest, pk: str) -> HttpResponse:
        if event := Event.objects.filter(pk=pk, is_site_wide=True).first():
            return view(request, event)
        messages.warning(request, "The site has no such event. It may have been deleted.")
        return redirect("admin:games_event_changelist")

    return found


def new(request: HttpRequest) -> HttpResponse:
    rules = chosen_rules(request)
    midnight = timezone.localtime().replace(hour=0, minute=0) + timedelta(days=1)
    hours = {"opens_at": midnight, "closes_at": midnight + USUAL_LENGTH}
    form = NewEventForm(rules, request.POST or None, hours)
    form.start_from(request.GET.get("set"))
    if form.is_valid():
        with refusals_into(form):
            event = _schedule(staff(request), rules, form)
            messages.success(request, "The event is scheduled.")
            return redirect("admin:event", event.pk)
    return page(request, "events/new", "New event", form=form, rules=rules, games=GAMES.values())


@with_event
def show(request: HttpRequest, event: Event) -> HttpResponse:
    rules, context = rules_for(event.game), dict[str, Any]()
    may_look = staff(request).has_perm(SEE_SETS) or event.puzzle_set.is_public
    if may_look and may_show(request, event, f"The set of event {event.pk}"):
        if request.method == "POST":  # They have just agreed to see it.
            return redirect("admin:event", event.pk)
        clock = USUAL_CLOCK if event.has_clock else NO_CLOCK
        context["cards"] = cards_of(rules.with_clock(clock), event.puzzle_set.puzzles)
    return page(
        request,
        "events/event",
        event.title,
        event=event,
        rules=rules,
        state=_state(event),
        ranked=settled_day_leaderboard(event).count(),
        is_played=event.runs.exists(),
        finished=has_finished(request, event),
        **context,
    )


@with_event
def change(request: HttpRequest, event: Event) -> HttpResponse:
    plan = {name: getattr(event, name) for name in PlanForm.base_fields}
    # Hours that were typed before it opened must be refused, not dropped in silence.
    has_hours = not event.locked or "closes_at" in request.POST
    form = (PlanForm if has_hours else TitleForm)(request.POST or None, initial=plan)
    if form.is_valid():
        with refusals_into(form), transaction.atomic():
            _require_as_seen(request, event)
            typed = {name: form.cleaned_data[name] for name in form.changed_data}
            change_event(event, **plan | typed)
            messages.success(request, "The event is saved.")
            return redirect("admin:event", event.pk)
    return _form_page(request, "events/change", "Change the event", form, event)


@with_event
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    form = forms.Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_into(form), transaction.atomic():
            _require_as_seen(request, event)
            delete_event(event)
            messages.success(request, f"“{event}” is deleted.")
            return redirect("admin:games_event_changelist")
    return _form_page(request, "events/delete", f"Delete “{event}”?", form, event)


def _schedule(curator: Player, rules: Rules, form: NewEventForm) -> Event:
    plan = {name: form.cleaned_data[name] for name in PlanForm.base_fields}
    check_plan(curator, None, **plan)
    plan["has_clock"] = form.cleaned_data.get("has_clock", True)
    if form.draft:
        return schedule_saved_set(curator, form.draft, **plan)
    puzzle_set = generated_set(curator, rules, form.cleaned_data["length"], form.difficulty)
    return create_event(curator, None, puzzle_set, **plan)


def _form_page(
    request: HttpRequest, template: str, title: str, form: forms.Form, event: Event
) -> HttpResponse:
    return page(request, template, title, form=form, event=event, version=event_version(event))


def _require_as_seen(request: HttpRequest, event: Event) -> None:
    """Holds the event until the transaction ends."""
    stored = Event.objects.select_for_update().filter(pk=event.pk).first() or event
    opens, closes = (
        date_format(timezone.localtime(at), "j M Y, H:i")
        for at in (stored.opens_at, stored.closes_at)
    )
    now = f"The event has changed meanwhile: it is now “{stored}”, from {opens} to {closes}."
    require_unchanged(seen_version(request), event_version(stored), now)


def _state(event: Event) -> str:
    if event.is_void:
        return "Void"
    return "Closed" if event.closed else "Open" if event.opened else "Coming"
