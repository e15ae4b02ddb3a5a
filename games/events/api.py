from typing import Any

from django.db.models import QuerySet
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.accounts.models import Player
from games.accounts.queries.callers import caller, visitor
from games.dailies.models import Event
from games.engine.rules import rules_for
from games.errors import BadInputError, ConflictError
from games.events import shapes
from games.events.actions import making
from games.events.actions.playing import start_event
from games.events.queries import owned_event, ranked_runs, visible_event
from games.events.sets import Difficulty, generated_set, given_set
from games.leaderboards import paging
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leaderboards.api import PAGING, Row, own_row
from games.leagues.queries import owned_league, visible_league
from games.review.api import Export, ExportQuery, export_page
from games.runs.actions.settling import settle_day
from games.runs.api.runs import starts
from games.runs.models import Mode, Run
from games.web.api.base import PrivateView, Shape, answers
from games.web.browsers import browser_of

EVENTS_A_PAGE = 100


class EventsQuery(Shape):
    page = serializers.IntegerField(min_value=1, max_value=10_000, default=1)


@starts(Mode.EVENT)
def _event(request: Request, wanted: dict[str, Any]) -> tuple[Run, bool]:
    if not wanted.get("event"):
        raise BadInputError("event: " + _("An event run needs the event to play."))
    event = visible_event(wanted["event"], caller(request))
    if event.game != wanted["game"]:
        raise BadInputError("event: " + _("That is an event of %(game)s.") % {"game": event.game})
    return start_event(caller(request), event, None if request.auth else browser_of(request))


def _list(request: Request, events: QuerySet[Event]) -> Response:
    page = EventsQuery.read(request.query_params)["page"]
    end = page * EVENTS_A_PAGE
    found = list(events.order_by("-closes_at", "pk")[end - EVENTS_A_PAGE : end + 1])
    following = replace_query_param(request.build_absolute_uri(), "page", page + 1)
    results = [shapes.listed_json(event) for event in found[:EVENTS_A_PAGE]]
    return Response({"results": results, "next": following if found[EVENTS_A_PAGE:] else None})


class SiteEventView(PrivateView):
    """Anyone may read a site event, but what is answered depends on who asks."""

    permission_classes = (IsAuthenticatedOrReadOnly,)


class EventsView(SiteEventView):
    @extend_schema(
        operation_id="list_events",
        parameters=[EventsQuery],
        responses=answers({200: shapes.Events}, 400),
    )
    def get(self, request: Request) -> Response:
        """The events of the site and of the caller's leagues, the last to close first."""
        return _list(request, Event.objects.visible_to(visitor(request)))


class LeagueEventsView(PrivateView):
    @extend_schema(
        operation_id="list_league_events",
        parameters=[EventsQuery],
        responses=answers({200: shapes.Events}, 400, 404),
    )
    def get(self, request: Request, league_id: str) -> Response:
        """A league's events, the last to close first."""
        return _list(request, visible_league(league_id, caller(request)).events.all())

    @extend_schema(
        operation_id="create_event",
        request=shapes.NewEvent,
        responses=answers({201: shapes.Event}, 400, 404, 409, 413, 429),
    )
    def post(self, request: Request, league_id: str) -> Response:
        """Make an event, as an owner. Without `puzzles` its set is generated, and stays unseen."""
        owner = caller(request)
        league, wanted = owned_league(league_id, owner), shapes.NewEvent.read(request.data)
        plan = {field: wanted[field] for field in ("title", "opens_at", "closes_at")}
        making.check_plan(owner, league, **plan)
        rules, is_given = rules_for(wanted["game"]), wanted.get("puzzles") is not None
        length, difficulty = wanted.get("length"), wanted.get("difficulty")
        if is_given and (length is not None or difficulty):
            raise BadInputError(_("Give either puzzles, or a length and a difficulty."))
        if is_given:
            puzzle_set = given_set(owner, rules, wanted["puzzles"])
        else:
            puzzle_set = generated_set(owner, rules, length, difficulty and Difficulty(difficulty))
        event = making.create_event(
            owner, league, puzzle_set, has_clock=wanted["has_clock"], is_seen=is_given, **plan
        )
        return Response(shapes.event_json(event), 201)


class EventView(SiteEventView):
    @extend_schema(operation_id="get_event", responses=answers({200: shapes.Event}, 404))
    def get(self, request: Request, event_id: str) -> Response:
        """An event. Its seed and puzzles are null until it closes."""
        return Response(shapes.event_json(visible_event(event_id, visitor(request))))

    @extend_schema(
        operation_id="change_event",
        request=shapes.EventChange,
        responses=answers({200: shapes.Event}, 400, 404, 409, 413),
    )
    def patch(self, request: Request, event_id: str) -> Response:
        """Retitle an event, as an owner. Until it opens, its hours can change too."""
        event = owned_event(event_id, caller(request))
        plan = {field: getattr(event, field) for field in ("title", "opens_at", "closes_at")}
        changed = making.change_event(event, **plan | shapes.EventChange.read(request.data))
        return Response(shapes.event_json(changed))

    @extend_schema(operation_id="delete_event", responses=answers({204: None}, 404, 409))
    def delete(self, request: Request, event_id: str) -> Response:
        """Delete an event that nobody has played, as an owner."""
        making.delete_event(owned_event(event_id, caller(request)))
        return Response(status=204)


class ClockView(PrivateView):
    @extend_schema(
        operation_id="set_event_clock",
        request=shapes.Clock,
        responses=answers({204: None}, 400, 404, 409, 413),
    )
    def put(self, request: Request, event_id: str, name: str) -> Response:
        """Give a member more time, before their run begins. It is for an owner."""
        event = owned_event(event_id, caller(request))
        percent = shapes.Clock.read(request.data)["clock_percent"]
        making.give_time(event, Player.objects.named(name).first(), percent)
        return Response(status=204)


class EventLeaderboardView(SiteEventView):
    @extend_schema(
        operation_id="get_event_leaderboard",
        parameters=PAGING,
        responses=answers({200: shapes.EventLeaderboard}, 400, 404),
    )
    def get(self, request: Request, event_id: str) -> Response:
        """A page of an event's leaderboard."""
        event = visible_event(event_id, visitor(request))
        board = settled_day_leaderboard(event, may_lag=True)
        query, url = request.query_params.dict(), request.build_absolute_uri(request.path)
        page = paging.read_page(board, query)
        neighbours = paging.neighbours(page, url, paging.page_size(query))
        rows = [row.to_json() for row in page.rows]
        return Response(
            {"title": event.title, "count": board.count(), "results": rows, **neighbours}
        )


class EventRowView(PrivateView):
    @extend_schema(operation_id="get_own_event_row", responses=answers({200: Row}, 404))
    def get(self, request: Request, event_id: str) -> Response:
        """The caller's row as of now. A guest gets the row that they would have."""
        return own_row(request, settled_day_leaderboard(visible_event(event_id, caller(request))))


class EventExportView(SiteEventView):
    @extend_schema(
        operation_id="export_event_runs",
        parameters=[ExportQuery],
        responses=answers({200: Export}, 400, 404, 409),
    )
    def get(self, request: Request, event_id: str) -> Response:
        """A closed event's ranked runs with their logs, in the order of their ids."""
        event = visible_event(event_id, visitor(request))
        query = ExportQuery.read(request.query_params)
        if not event.closed:
            raise ConflictError(
                _("An event's runs are secret until it closes."), "event_not_closed"
            )
        settle_day(event)
        return export_page(request, query, ranked_runs(event))


urlpatterns = [
    path("events", EventsView.as_view()),
    path("events/<str:event_id>", EventView.as_view()),
    path("events/<str:event_id>/clocks/<str:name>", ClockView.as_view()),
    path("events/<str:event_id>/leaderboard", EventLeaderboardView.as_view()),
    path("events/<str:event_id>/leaderboard/me", EventRowView.as_view()),
    path("events/<str:event_id>/runs", EventExportView.as_view()),
    path("leagues/<str:league_id>/events", LeagueEventsView.as_view()),
]
