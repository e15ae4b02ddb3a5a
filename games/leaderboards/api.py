from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.queries.callers import caller
from games.errors import NotFoundError
from games.leaderboards import paging
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.queries.leaderboards import Leaderboard
from games.leaderboards.top_pages import PublicJson, top_pages
from games.web.api.base import PrivateView, Shape, answers

BOARD = OpenApiParameter(
    "board",
    location=OpenApiParameter.PATH,
    description="today, a date, a week (2026-W52), a month (2026-12), form, all-time or best.",
)
PAGING = [
    OpenApiParameter("limit", int, description="Rows on the page: 50 unless given, 200 at most."),
    OpenApiParameter("around", description="A player's name, to centre the page on their row."),
    OpenApiParameter("after", description="A place, as found in `next`."),
    OpenApiParameter("before", description="A place, as found in `previous`."),
]


class Row(Shape):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.IntegerField()
    score = serializers.IntegerField(allow_null=True, help_text="Null where days are summed.")
    time_ms = serializers.IntegerField()
    run = serializers.CharField(allow_null=True, help_text="Null where days are summed.")


class LeaderboardPage(Shape):
    count = serializers.IntegerField()
    results = Row(many=True)
    next = serializers.CharField(allow_null=True, help_text="The next page's URL.")
    previous = serializers.CharField(allow_null=True, help_text="The previous page's URL.")


def page_json(request: Request, leaderboard: Leaderboard, route: str) -> dict[str, Any]:
    """The page that the request asks for. `route` is the path to the game's leaderboards."""
    query = request.query_params.dict()
    page = paging.read_page(leaderboard, query)
    # By date and not as `today`, so that paging across midnight stays on one leaderboard.
    url = request.build_absolute_uri(f"{route}/{leaderboard.period.slug}")
    return {
        "count": page.out_of or leaderboard.count(),
        "results": [row.to_json() for row in page.rows],
        **paging.neighbours(page, url, paging.page_size(query)),
    }


def own_row(request: Request, leaderboard: Leaderboard) -> Response:
    row = leaderboard.row_of(caller(request))
    if row is None:
        raise NotFoundError(_("You have no result on this leaderboard."))
    return Response(row.to_json())


class LeaderboardView(APIView):
    # Never looking at the caller keeps `Vary: Cookie` off the answer.
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(
        operation_id="get_leaderboard",
        parameters=[BOARD, *PAGING],
        responses=answers({200: LeaderboardPage, 304: None}, 400, 404),
    )
    def get(self, request: Request, game: str, board: str) -> HttpResponse:
        """A page of a leaderboard. It is the same for every caller, and up to 2 s old."""

        def build() -> PublicJson:
            route = request.path.rpartition("/")[0]
            leaderboard = settled_leaderboard(game, board, may_lag=True)
            return PublicJson.of(page_json(request, leaderboard, route))

        query = request.query_params.dict()
        if not paging.asks_for_top(query):
            return build().response(request)
        key = (request.scheme, request.get_host(), game, board, paging.page_size(query))
        return top_pages.response(request, key, build)


class OwnRowView(PrivateView):
    @extend_schema(
        operation_id="get_own_row", parameters=[BOARD], responses=answers({200: Row}, 400, 404)
    )
    def get(self, request: Request, game: str, board: str) -> Response:
        """The caller's row as of now. A guest or a private player gets the one they would have."""
        return own_row(request, settled_leaderboard(game, board))


urlpatterns = [
    path("leaderboards/<str:game>/<str:board>", LeaderboardView.as_view()),
    path("leaderboards/<str:game>/<str:board>/me", OwnRowView.as_view()),
]
