"""Finding and playing events."""

import json
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.leaderboards.views.leaderboards import standings_context
from frontend.leagues.access import signed_in
from frontend.series.access import sign_in_if_unseen
from games.accounts.actions.credentials import ensure_player
from games.accounts.queries.callers import visitor
from games.curation.queries import has_seen
from games.errors import ConflictError
from games.events import queries
from games.events.actions.playing import play_closed_event, start_event
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leagues.queries import is_owner, visible_league
from games.runs.actions.settling import settle_overdue
from games.runs.limits import NEW_RUNS
from games.runs.queries.runs import counting_run_of
from games.series.models import Series
from games.web.browsers import browser_of

EVENTS_A_PAGE = 30


@require_safe
@never_cache
def events(request: HttpRequest) -> HttpResponse:
    series = Series.objects.filter(league=None).order_by("-created_at")[:EVENTS_A_PAGE]
    return render(request, "events/events.html", _lists(request, Q()) | {"series": series})


@require_safe
@never_cache
@signed_in
def league_events(request: HttpRequest, league_id: str) -> HttpResponse:
    league = visible_league(league_id, visitor(request))
    context = {
        **_lists(request, Q(league=league)),
        "league": league,
        "is_owner": is_owner(league, visitor(request)),
        "series": league.series.order_by("-created_at"),
    }
    return render(request, "events/league_events.html", context)


def _lists(request: HttpRequest, which: Q) -> dict[str, Any]:
    player = visitor(request)
    if player:
        settle_overdue(player.runs.all())
    opened, coming, closed = (
        query(player).filter(which).select_related("league")
        for query in (queries.open_events, queries.coming_events, queries.closed_events)
    )
    page = Paginator(closed, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    groups = [
        (pgettext("heading of events", "Open now"), opened if page.number == 1 else ()),
        (pgettext("heading of events", "Coming"), coming if page.number == 1 else ()),
        (pgettext("heading of events", "Closed"), page.object_list),
    ]
    listed = [(heading, queries.with_own_runs(group, player)) for heading, group in groups]
    return {"groups": [(heading, rows) for heading, rows in listed if rows], "page": page}


@require_safe
@never_cache
@sign_in_if_unseen
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    player = visitor(request)
    event = queries.visible_event(event_id, player)
    board = settled_day_leaderboard(event, may_lag=True)
    puzzles = event.puzzle_set.puzzles
    context = {
        "event": event,
        "rules": event.rules,
        "length": len(puzzles),
        "game_has_clock": event.rules.time_limit_ms is not None,
        "first_puzzle": json.dumps(puzzles[0]) if event.puzzle_set.is_public else None,
        "is_owner": queries.is_owner_of(event, player),
        "run": player and counting_run_of(player, event),
        "has_seen": player and has_seen(player, event),
        "clock_percent": player and queries.clock_percent_of(event, player),
        **standings_context(request, board, request.path),
    }
    return render(request, "events/event.html", context)


@require_POST
@sign_in_if_unseen
def start(request: HttpRequest, event_id: str) -> HttpResponse:
    event = queries.visible_event(event_id, visitor(request))
    NEW_RUNS.spend(request)
    player = ensure_player(request)
    try:
        if request.POST.get("mode") == "archive":
            run = play_closed_event(player, event)
        else:
            run, _ = start_event(player, event, browser_of(request))
    except ConflictError as refusal:  # The page was old, and a new one shows how things stand.
        messages.info(request, refusal.message)
        return redirect("event", event.pk)
    return redirect("play", run_id=run.id)
