from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.models import Player
from games.accounts.queries.callers import caller
from games.infra.text import normal_line
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.api import BOARD, PAGING, LeaderboardPage, Row, own_row, page_json
from games.leagues import actions, models
from games.leagues.queries import (
    invited_league,
    leagues_of,
    members_of,
    owned_league,
    removed_from,
    visible_league,
)
from games.leagues.sheets import league_sheet
from games.web.api.base import PrivateView, Shape, Text, answers
from games.web.spreadsheets import XLSX_TYPE


class Line(Text):
    """Normalises before the length is checked."""

    def to_internal_value(self, data: Any) -> str:
        return normal_line(super().to_internal_value(data))


class LeagueName(Shape):
    name = Line(max_length=models.MAX_NAME_LENGTH)


class ListedLeague(Shape):
    id = serializers.CharField()
    name = serializers.CharField()


class Leagues(Shape):
    results = ListedLeague(many=True)


class League(ListedLeague):
    owner = serializers.CharField()
    members = serializers.ListField(child=serializers.CharField())
    invite = serializers.CharField(allow_null=True, help_text="Null for all but the owner.")


class RemovedPlayer(Shape):
    name = serializers.CharField()


class RemovedPlayers(Shape):
    results = RemovedPlayer(many=True)


def _league_response(request: Request, league: models.League, status: int = 200) -> Response:
    members = members_of(league)
    body = {
        "id": league.pk,
        "name": league.name,
        "owner": members[0].name,
        "members": [member.name for member in members],
        "invite": league.invite if members[0] == caller(request) else None,
    }
    return Response(body, status)


class LeaguesView(PrivateView):
    @extend_schema(operation_id="list_leagues", responses=answers({200: Leagues}))
    def get(self, request: Request) -> Response:
        """The caller's leagues."""
        return Response({"results": list(leagues_of(caller(request)).values("id", "name"))})

    @extend_schema(
        operation_id="create_league",
        request=LeagueName,
        responses=answers({201: League}, 400, 409, 413),
    )
    def post(self, request: Request) -> Response:
        """Make a league, with the caller as its owner. It takes an account."""
        league = actions.create_league(caller(request), LeagueName.read(request.data)["name"])
        return _league_response(request, league, 201)


class LeagueView(PrivateView):
    @extend_schema(operation_id="get_league", responses=answers({200: League}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """A league. To anyone but its members it does not exist."""
        return _league_response(request, visible_league(league_id, caller(request)))

    @extend_schema(
        operation_id="rename_league",
        request=LeagueName,
        responses=answers({200: League}, 400, 404, 413),
    )
    def put(self, request: Request, league_id: str) -> Response:
        """Rename a league, as its owner."""
        league = owned_league(league_id, caller(request))
        actions.rename_league(league, LeagueName.read(request.data)["name"])
        return _league_response(request, league)

    @extend_schema(operation_id="delete_league", responses=answers({204: None}, 404))
    def delete(self, request: Request, league_id: str) -> Response:
        """Delete a league, as its owner. Nobody's runs are touched."""
        actions.delete_league(owned_league(league_id, caller(request)))
        return Response(status=204)


class InviteView(PrivateView):
    @extend_schema(
        operation_id="replace_invite", request=None, responses=answers({200: League}, 404)
    )
    def post(self, request: Request, league_id: str) -> Response:
        """Replace the invitation, as the owner. The old one stops, and the new admits anyone."""
        league = owned_league(league_id, caller(request))
        actions.replace_invite(league)
        return _league_response(request, league)


class JoinView(PrivateView):
    @extend_schema(
        operation_id="join_league",
        request=None,
        responses=answers({200: League, 201: League}, 404, 409),
    )
    def post(self, request: Request, invite: str) -> Response:
        """Accept an invitation. A member gets 200, and one whom the owner removed gets 403."""
        league = invited_league(invite)
        is_new = actions.join_league(league, caller(request))
        return _league_response(request, league, 201 if is_new else 200)


class MemberView(PrivateView):
    @extend_schema(operation_id="remove_member", responses=answers({204: None}, 404))
    def delete(self, request: Request, league_id: str, name: str) -> Response:
        """Leave a league, or as its owner remove someone."""
        actions.remove_member(visible_league(league_id, caller(request)), name, caller(request))
        return Response(status=204)


class RemovalsView(PrivateView):
    @extend_schema(operation_id="list_removed", responses=answers({200: RemovedPlayers}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """The removed members whom the invitation does not admit, for the owner."""
        removed = removed_from(owned_league(league_id, caller(request)))
        return Response({"results": [{"name": player.name} for player in removed]})


class RemovalView(PrivateView):
    @extend_schema(operation_id="let_back_in", responses=answers({204: None}, 404))
    def delete(self, request: Request, league_id: str, name: str) -> Response:
        """Let a removed member accept the invitation again, as the owner."""
        league = owned_league(league_id, caller(request))
        actions.let_back_in(league, Player.objects.named(name).first())
        return Response(status=204)


class LeagueLeaderboardView(PrivateView):
    @extend_schema(
        operation_id="get_league_leaderboard",
        parameters=[BOARD, *PAGING],
        responses=answers({200: LeaderboardPage}, 400, 404),
    )
    def get(self, request: Request, league_id: str, game: str, board: str) -> Response:
        """A page of a leaderboard, narrowed to the league's members and ranked among them."""
        leaderboard = settled_leaderboard(game, board, visible_league(league_id, caller(request)))
        return Response(page_json(request, leaderboard, request.path.rpartition("/")[0]))


class LeagueRowView(PrivateView):
    @extend_schema(
        operation_id="get_own_league_row",
        parameters=[BOARD],
        responses=answers({200: Row}, 400, 404),
    )
    def get(self, request: Request, league_id: str, game: str, board: str) -> Response:
        """The caller's row among the league's members."""
        league = visible_league(league_id, caller(request))
        return own_row(request, settled_leaderboard(game, board, league))


class LeagueSheetView(PrivateView):
    @extend_schema(
        operation_id="download_league_leaderboard",
        parameters=[BOARD],
        responses={(200, "text/csv"): OpenApiTypes.STR, **answers({}, 400, 404)},
    )
    def get(self, request: Request, league_id: str, game: str, board: str) -> HttpResponse:
        """The whole leaderboard as CSV, for the league's owner."""
        return league_sheet(owned_league(league_id, caller(request)), game, board)


class LeagueWorkbookView(PrivateView):
    @extend_schema(
        operation_id="download_league_workbook",
        parameters=[BOARD],
        responses={(200, XLSX_TYPE): OpenApiTypes.BINARY, **answers({}, 400, 404)},
    )
    def get(self, request: Request, league_id: str, game: str, board: str) -> HttpResponse:
        """The same table as an Excel workbook, in which every name is text."""
        return league_sheet(owned_league(league_id, caller(request)), game, board, "xlsx")


_LEADERBOARD = "leagues/<str:league_id>/leaderboards/<str:game>/<str:board>"

urlpatterns = [
    path("leagues", LeaguesView.as_view()),
    path("leagues/<str:league_id>", LeagueView.as_view()),
    path("leagues/<str:league_id>/invite", InviteView.as_view()),
    path("leagues/<str:league_id>/members/<str:name>", MemberView.as_view()),
    path("leagues/<str:league_id>/removed", RemovalsView.as_view()),
    path("leagues/<str:league_id>/removed/<str:name>", RemovalView.as_view()),
    path(_LEADERBOARD, LeagueLeaderboardView.as_view()),
    path(f"{_LEADERBOARD}/me", LeagueRowView.as_view()),
    path(f"{_LEADERBOARD}/csv", LeagueSheetView.as_view()),
    path(f"{_LEADERBOARD}/xlsx", LeagueWorkbookView.as_view()),
    path("invites/<str:invite>", JoinView.as_view()),
]
