from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.gradebook.forms import VerdictForm
from frontend.leagues.access import account_of
from frontend.series.access import sign_in_if_unseen
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.curation.queries import has_seen
from games.dailies.actions.days import opened_day
from games.dailies.models import Day, Event
from games.engine.rules import GAMES
from games.errors import BadInputError, ConflictError
from games.events.queries import owned_event
from games.gradebook import actions, queries
from games.gradebook.book import Column, Turnout
from games.gradebook.selection import Kind, Selection
from games.gradebook.sheets import gradebook_sheet
from games.leagues.models import League
from games.leagues.queries import owned_league
from games.review.queries.review import review_json
from games.runs.actions.settling import settle_overdue
from games.runs.models import Verdict
from games.runs.queries.runs import counting_run_of
from games.web.dates import parse_date
from games.web.spreadsheets import Extension
from games.web.versions import seen_version

COLUMNS_A_PAGE = 24
MEMBERS_A_PAGE = 50


class Heading(NamedTuple):
    column: Column
    address: str
    turnout: Turnout


@never_cache
@require_safe
@sign_in_if_unseen
def gradebook(request: HttpRequest, league_id: str) -> HttpResponse:
    league, owner = owned_league(league_id, visitor(request)), account_of(request)
    context: dict[str, Any] = {"league": league, "games": GAMES.values(), "typed": request.GET}
    try:
        selection = Selection.read(request.GET.dict())
    except BadInputError as error:
        context["error"] = error.message
        return render(request, "gradebook/gradebook.html", context, status=error.status)
    columns = _page(request, "columns", actions.contests_in(league, selection), COLUMNS_A_PAGE)
    book = actions.settled_gradebook(league, owner, list(columns))
    members = _page(request, "members", book.members, MEMBERS_A_PAGE)
    context |= {
        "selection": selection,
        "query": urlencode(selection.query()),
        "columns": columns,
        "members": members,
        "headings": [
            Heading(column, _results_address(league, column.contest), book.turnout(column))
            for column in book.columns
        ],
        "rows": [(member, book.marks_of(member)) for member in members],
        "waiting": queries.events_with_held_runs(league, owner),
    }
    return render(request, "gradebook/gradebook.html", context)


@require_safe
@sign_in_if_unseen
def sheet(request: HttpRequest, league_id: str, table: str, extension: Extension) -> HttpResponse:
    league = owned_league(league_id, visitor(request))
    try:
        selection = Selection.read(request.GET.dict())
        return gradebook_sheet(league, account_of(request), selection, table, extension)
    except BadInputError as error:
        messages.error(request, error.message)
        return redirect(f"{reverse('gradebook', args=[league.pk])}?{request.GET.urlencode()}")


@never_cache
@require_safe
@sign_in_if_unseen
def day_results(request: HttpRequest, league_id: str, game: str, date: str) -> HttpResponse:
    league, day = owned_league(league_id, visitor(request)), opened_day(game, parse_date(date))
    return _results(request, league, day, Selection(Kind.DAILIES, game, day.date, day.date))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sign_in_if_unseen
def event_results(request: HttpRequest, event_id: str) -> HttpResponse:
    """A POST opens the event's puzzles and moves to this owner."""
    event = owned_event(event_id, visitor(request))
    if request.method == "POST":
        actions.open_early(event, account_of(request))
        return redirect("event-results", event.pk)
    assert event.league is not None
    return _results(request, event.league, event, Selection(event_id=event.pk))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sign_in_if_unseen
def members_run(request: HttpRequest, event_id: str, run_id: str) -> HttpResponse:
    """A POST gives a verdict, or else opens the event."""
    event, owner = owned_event(event_id, visitor(request)), account_of(request)
    run = queries.members_run(event, run_id)
    if "open" in request.POST:
        actions.open_early(event, owner)
        return redirect(request.path)
    form = VerdictForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            run = actions.judge_run(
                event, run, owner, **form.cleaned_data, seen=seen_version(request)
            )
            is_cleared = run.verdict == Verdict.CLEARED
            done = _("The run is cleared.") if is_cleared else _("The run is removed.")
            messages.success(request, done)
            return redirect(request.path)
        except (BadInputError, ConflictError) as error:
            form.add_error(None, error.message)
    assert event.league is not None
    context = {
        "event": event,
        "league": event.league,
        "run": run,
        "name": event.league.listed_names().get(run.player_id, run.player.name),
        "form": form,
        "obstacle": queries.judging_obstacle(run, owner),
    }
    if queries.is_disclosed(event, owner):
        context |= {"review": review_json(run, disclose=True), "findings": queries.findings_of(run)}
    else:
        context |= _stakes(event, owner)
    return render(request, "gradebook/run.html", context)


def _results(
    request: HttpRequest, league: League, contest: Day | Event, selection: Selection
) -> HttpResponse:
    book = actions.settled_gradebook(league, account_of(request), [contest])
    column = book.columns[0]

    def replay(run_id: str | None) -> str | None:
        if run_id and column.event:
            return reverse("members-run", args=[column.event.pk, run_id])
        return reverse("review", args=[run_id]) if run_id and column.is_disclosed else None

    context = {
        "league": league,
        "column": column,
        "event": column.event,
        "rules": column.rules,
        "turnout": book.turnout(column),
        "query": urlencode(selection.query()),
        "puzzles": [
            (figures, replay(figures.mistake.example) if figures.mistake else None)
            for figures in queries.puzzle_figures(book, column) or ()
        ],
        "rows": [(member, mark, replay(mark.run_id)) for member, mark in book.marks_in(column)],
    }
    if column.event and not column.is_disclosed:
        context |= _stakes(column.event, account_of(request))
    return render(request, "gradebook/results.html", context)


def _stakes(event: Event, owner: Player) -> dict[str, Any]:
    """What opening the event would cost this owner."""
    settle_overdue(owner.runs.filter(event=event))
    return {"has_seen": has_seen(owner, event), "own_run": counting_run_of(owner, event)}


def _results_address(league: League, contest: Day | Event) -> str:
    if isinstance(contest, Event):
        return reverse("event-results", args=[contest.pk])
    return reverse("day-results", args=[league.pk, contest.game, contest.date])


def _page(request: HttpRequest, name: str, items: Sequence[Any], size: int) -> "Page[Any]":
    return Paginator(items, size).get_page(request.GET.get(name))
