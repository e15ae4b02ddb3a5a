"""Making and changing a league's events."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from frontend.events.forms import ClockForm, EventForm, PlanForm, TitleForm, clock_words
from frontend.leagues.access import signed_in
from frontend.series.access import sign_in_if_unseen
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.curation.models import Draft
from games.curation.queries import league_draft
from games.dailies.models import Event
from games.engine.rules import GAMES, Rules, rules_for
from games.engine.rules.base import NO_CLOCK, USUAL_CLOCK
from games.errors import BadInputError, ConflictError, TooManyError
from games.events.actions import making
from games.events.queries import is_given_away, owned_event
from games.events.sets import generated_set, saved_set
from games.infra.language import isolate
from games.leagues.models import League
from games.leagues.queries import members_of, owned_league
from games.web.versions import seen_version

USUAL_LENGTH = timedelta(days=7)
_REFUSALS = (BadInputError, ConflictError, TooManyError)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def new(request: HttpRequest, league_id: str) -> HttpResponse:
    """The query picks the game of a generated set, or a saved set."""
    owner = visitor(request)
    league = owned_league(league_id, owner)
    draft = league_draft(league, request.GET["set"]) if "set" in request.GET else None
    rules = rules_for(draft.game if draft else request.GET.get("game", next(iter(GAMES))))
    now = timezone.localtime().replace(second=0, microsecond=0)
    closes_at = now.replace(minute=0) + USUAL_LENGTH
    initial = {"title": draft.title if draft else "", "opens_at": now, "closes_at": closes_at}
    form = EventForm(request.POST or None, initial=initial, rules=rules, draft=draft)
    if owner and form.is_valid():
        try:
            event = _create(owner, league, rules, draft, form.cleaned_data)
            messages.success(
                request, _("The event is made. It is on members’ home page while open.")
            )
            return redirect("event", event.pk)
        except _REFUSALS as refusal:
            form.add_error(None, refusal.message)
    context = {
        "league": league,
        "form": form,
        "draft": draft,
        "is_given_away": draft and is_given_away(draft),
        "games": GAMES.values(),
        "rules": rules,
    }
    return render(request, "events/new.html", context)


def _create(
    owner: Player, league: League, rules: Rules, draft: Draft | None, wanted: dict[str, Any]
) -> Event:
    plan = {field: wanted[field] for field in ("title", "opens_at", "closes_at")}
    making.check_plan(owner, league, **plan)
    if draft:
        puzzle_set = saved_set(draft)
    else:
        puzzle_set = generated_set(owner, rules, wanted["length"], wanted["difficulty"])
    has_clock = wanted.get("has_clock", True)
    return making.create_event(owner, league, puzzle_set, has_clock=has_clock, **plan)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sign_in_if_unseen
def settings(request: HttpRequest, event_id: str) -> HttpResponse:
    event = owned_event(event_id, visitor(request))
    if request.method != "POST":
        return _settings_page(request, event)
    # A page from before the event opened still sends its hours, and is told if they differ.
    form = (PlanForm if "opens_at" in request.POST else TitleForm)(request.POST)
    if form.is_valid():
        plan = _plan_of(event) | form.cleaned_data
        try:
            making.change_event(event, **plan, seen=seen_version(request))
            messages.success(request, _("The event is saved."))
            return redirect("event", event.pk)
        except _REFUSALS as refusal:
            form.add_error(None, refusal.message)
    return _settings_page(request, event, form=form)


@require_POST
@sign_in_if_unseen
def give_time(request: HttpRequest, event_id: str) -> HttpResponse:
    event = owned_event(event_id, visitor(request))
    names = _names(event)
    form = ClockForm(request.POST, members=names)
    if form.is_valid():
        player_id, percent = form.cleaned_data["player"], form.cleaned_data["clock_percent"]
        try:
            making.give_time(event, Player.objects.filter(pk=player_id).first(), percent)
            messages.success(request, _clock_is_set(names[player_id], percent))
            return redirect("event-settings", event.pk)
        except _REFUSALS as refusal:
            form.add_error(None, refusal.message)
    return _settings_page(request, event, clock_form=form)


@require_POST
@sign_in_if_unseen
def delete(request: HttpRequest, event_id: str) -> HttpResponse:
    event = owned_event(event_id, visitor(request))
    try:
        making.delete_event(event)
    except ConflictError as refusal:
        messages.error(request, refusal.message)
        return redirect("event-settings", event_id)
    messages.success(request, _("%(title)s is deleted.") % {"title": isolate(event.title)})
    return redirect("league-events", event.league_id)


def _clock_is_set(name: str, percent: int) -> str:
    if percent == NO_CLOCK:
        message = _("%(player)s: no clock.")
    elif percent == USUAL_CLOCK:
        message = _("%(player)s: the usual time.")
    else:
        message = _("%(player)s: %(percent)s%% more time.")
    return message % {"player": isolate(name), "percent": percent - USUAL_CLOCK}


def _settings_page(request: HttpRequest, event: Event, **forms: Any) -> HttpResponse:
    names, rules = _names(event), rules_for(event.game)
    extra_times = event.extra_times.filter(player__in=names).order_by("pk")
    context = {
        "event": event,
        "rules": rules,
        "version": making.event_version(event),
        "form": (TitleForm if event.locked else PlanForm)(initial=_plan_of(event)),
        "clock_form": ClockForm(members=names),
        "takes_clocks": event.has_clock and rules.time_limit_ms and not event.closed,
        "clocks": [
            (names[each.player_id], clock_words(each.clock_percent)) for each in extra_times
        ],
        "is_played": event.runs.exists(),
    }
    return render(request, "events/settings.html", context | forms)


def _plan_of(event: Event) -> dict[str, Any]:
    return {"title": event.title, "opens_at": event.opens_at, "closes_at": event.closes_at}


def _names(event: Event) -> dict[int, str]:
    assert event.league
    listed = event.league.listed_names()
    return {member.pk: listed.get(member.pk, member.name) for member in members_of(event.league)}
