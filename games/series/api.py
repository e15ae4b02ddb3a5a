from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.queries.callers import caller, visitor
from games.dailies.models import Event
from games.errors import NotFoundError
from games.leaderboards import paging
from games.leaderboards.api import PAGING, LeaderboardPage, Row
from games.leagues.queries import owned_league, visible_league
from games.series import actions, models
from games.series.queries import Line, events_of, owned_series, visible_series
from games.web.api.base import PrivateView, Shape, Text, answers


class SeriesPlan(Shape):
    title = Text()
    events = serializers.ListField(
        child=Text(), min_length=1, max_length=models.MOST_EVENTS, help_text="Ids, of one game."
    )
    counted = serializers.IntegerField(
        min_value=1,
        max_value=models.MOST_EVENTS,
        allow_null=True,
        default=None,
        help_text="How many of each player's best count. Null for all.",
    )


class SeriesEvent(Shape):
    id = serializers.CharField()
    title = serializers.CharField()
    game = serializers.CharField()
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField()
    void = serializers.BooleanField()


class Series(Shape):
    id = serializers.CharField()
    title = serializers.CharField()
    league = serializers.CharField(allow_null=True, help_text="Null for a series of the site.")
    counted = serializers.IntegerField(allow_null=True, help_text="Null for all.")
    events = SeriesEvent(many=True, help_text="In the order in which they open.")


class SeriesList(Shape):
    results = Series(many=True)


class SeriesPart(Shape):
    event = serializers.CharField()
    points = serializers.IntegerField()
    time_ms = serializers.IntegerField()
    counts = serializers.BooleanField()


class SeriesRow(Row):
    events = SeriesPart(many=True, help_text="Those in which the player has a ranked run.")


class SeriesPage(LeaderboardPage):
    results = SeriesRow(many=True)


def _series_json(series: models.Series) -> dict[str, Any]:
    events = [
        {
            "id": event.pk,
            "title": event.title,
            "game": event.game,
            "opens_at": event.opens_at,
            "closes_at": event.closes_at,
            "void": event.is_void,
        }
        for event in events_of(series)
    ]
    fields = {"id": series.pk, "title": series.title, "league": series.league_id}
    return {**fields, "counted": series.counted, "events": events}


def _line_json(line: Line) -> dict[str, Any]:
    return {**line.row.to_json(), "events": [part._asdict() for part in line.parts if part]}


def _plan(request: Request) -> dict[str, Any]:
    plan = SeriesPlan.read(request.data)
    # The action looks each one up among the league's, and refuses any other.
    return {**plan, "events": [Event(pk=event_id) for event_id in plan["events"]]}


class LeagueSeriesView(PrivateView):
    @extend_schema(operation_id="list_series", responses=answers({200: SeriesList}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """A league's series, the newest first."""
        found = visible_league(league_id, caller(request)).series.order_by("-created_at")
        return Response({"results": [_series_json(series) for series in found]})

    @extend_schema(
        operation_id="create_series",
        request=SeriesPlan,
        responses=answers({201: Series}, 400, 404, 409, 413),
    )
    def post(self, request: Request, league_id: str) -> Response:
        """Make a series of the league's events, as one of its owners."""
        league = owned_league(league_id, caller(request))
        series = actions.create_series(caller(request), league, **_plan(request))
        return Response(_series_json(series), 201)


class SeriesView(PrivateView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @extend_schema(operation_id="get_series", responses=answers({200: Series}, 404))
    def get(self, request: Request, series_id: str) -> Response:
        """A series of the site, or of one of the caller's leagues."""
        return Response(_series_json(visible_series(series_id, visitor(request))))

    @extend_schema(
        operation_id="change_series",
        request=SeriesPlan,
        responses=answers({200: Series}, 400, 404, 413),
    )
    def put(self, request: Request, series_id: str) -> Response:
        """Change a series, as an owner of its league."""
        series = owned_series(series_id, caller(request))
        return Response(_series_json(actions.change_series(series, **_plan(request))))

    @extend_schema(operation_id="delete_series", responses=answers({204: None}, 404))
    def delete(self, request: Request, series_id: str) -> Response:
        """Delete a series, as an owner of its league. Its events stay."""
        actions.delete_series(owned_series(series_id, caller(request)))
        return Response(status=204)


class StandingsView(PrivateView):
    permission_classes = ()

    @extend_schema(
        operation_id="get_series_leaderboard",
        parameters=PAGING,
        responses=answers({200: SeriesPage}, 400, 404),
    )
    def get(self, request: Request, series_id: str) -> Response:
        """A page of the standings, with what each event brought."""
        board = actions.settled_standings(visible_series(series_id, visitor(request)))
        query = request.query_params.dict()
        page = paging.read_page(board, query)
        url = request.build_absolute_uri(request.path)
        results = [_line_json(line) for line in board.lines(page.rows)]
        links = paging.neighbours(page, url, paging.page_size(query))
        return Response({"count": board.count(), "results": results, **links})


class OwnStandingView(PrivateView):
    @extend_schema(operation_id="get_own_series_row", responses=answers({200: SeriesRow}, 404))
    def get(self, request: Request, series_id: str) -> Response:
        """The caller's row in the standings."""
        board = actions.settled_standings(visible_series(series_id, caller(request)))
        if line := board.line_of(caller(request)):
            return Response(_line_json(line))
        raise NotFoundError(_("You have no result in this series."))


urlpatterns = [
    path("leagues/<str:league_id>/series", LeagueSeriesView.as_view()),
    path("series/<str:series_id>", SeriesView.as_view()),
    path("series/<str:series_id>/leaderboard", StandingsView.as_view()),
    path("series/<str:series_id>/leaderboard/me", OwnStandingView.as_view()),
]
