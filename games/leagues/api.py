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
from games.leagues import actions, approvals, co_owners, models
from games.leagues.embedding import set_embedding
from games.leagues.queries import (
    invited_league,
    is_owner,
    leagues_of,
    members_of,
    memberships_of,
    owned_league,
    owner_of,
    removed_from,
    requesters_of,
    role_of,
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
    owner = serializers.CharField(allow_null=True, help_text="Null while nobody can own it.")
    members = serializers.ListField(child=serializers.CharField())
    invite = serializers.CharField(allow_null=True, help_text="Null for all but the owners.")


class RemovedPlayer(Shape):
    name = serializers.CharField()


class RemovedPlayers(Shape):
    results = RemovedPlayer(many=True)


class LeagueMember(Shape):
    name = serializers.CharField()
    listed_name = serializers.CharField(allow_null=True, help_text="From the league's roster.")
    role = serializers.CharField(help_text="`owner`, `co-owner` or `member`.")


class LeagueMembers(Shape):
    results = LeagueMember(many=True)


class Embedding(Shape):
    key = serializers.CharField(
        allow_null=True, help_text="For /embed/leagues/KEY/GAME/BOARD. Null while it is off."
    )


class Approval(Shape):
    approves_joins = serializers.BooleanField()


class Requester(Shape):
    name = serializers.CharField()


class Requesters(Shape):
    results = Requester(many=True)


class AwaitedLeague(ListedLeague):
    waiting = serializers.BooleanField()


def _league_response(request: Request, league: models.League, status: int = 200) -> Response:
    members, owner = members_of(league), owner_of(league)
    body = {
        "id": league.pk,
        "name": league.name,
        "owner": owner and owner.name,
        "members": [member.name for member in members],
        "invite": league.invite if is_owner(league, caller(request)) else None,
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
        """Rename a league, as one of its owners."""
        league = owned_league(league_id, caller(request))
        actions.rename_league(league, LeagueName.read(request.data)["name"])
        return _league_response(request, league)

    @extend_schema(operation_id="delete_league", responses=answers({204: None}, 404))
    def delete(self, request: Request, league_id: str) -> Response:
        """Delete a league with its events, as its owner. Nobody's runs are touched."""
        actions.delete_league(visible_league(league_id, caller(request)), by=caller(request))
        return Response(status=204)


class InviteView(PrivateView):
    @extend_schema(
        operation_id="replace_invite", request=None, responses=answers({200: League}, 404)
    )
    def post(self, request: Request, league_id: str) -> Response:
        """Replace the invitation, as an owner. The old one stops, and the new admits anyone."""
        league = owned_league(league_id, caller(request))
        actions.replace_invite(league)
        return _league_response(request, league)


class JoinView(PrivateView):
    @extend_schema(
        operation_id="join_league",
        request=None,
        responses=answers({200: League, 201: League, 202: AwaitedLeague}, 404, 409),
    )
    def post(self, request: Request, invite: str) -> Response:
        """Accept an invitation. A member gets 200, and one whom an owner removed gets 403.

        Where the owners approve joins, it makes a request and gives 202.
        """
        league = invited_league(invite)
        entry = approvals.accept_invitation(league, caller(request))
        if entry is approvals.Admission.WAITING:
            return Response({"id": league.pk, "name": league.name, "waiting": True}, 202)
        is_new = entry is approvals.Admission.JOINED
        return _league_response(request, league, 201 if is_new else 200)


class MembersView(PrivateView):
    @extend_schema(operation_id="list_members", responses=answers({200: LeagueMembers}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """The members, with their roles and their names on the roster."""
        league = visible_league(league_id, caller(request))
        owner = owner_of(league)
        members = [
            {
                "name": each.player.name,
                "listed_name": each.listed_name or None,
                "role": role_of(each, owner),
            }
            for each in memberships_of(league)
        ]
        return Response({"results": members})


class CoOwnerView(PrivateView):
    @extend_schema(
        operation_id="name_co_owner", request=None, responses=answers({204: None}, 404, 409)
    )
    def put(self, request: Request, league_id: str, name: str) -> Response:
        """Make a member a co-owner, as the owner."""
        league = visible_league(league_id, caller(request))
        co_owners.name_co_owner(league, Player.objects.named(name).first(), caller(request))
        return Response(status=204)

    @extend_schema(operation_id="unname_co_owner", responses=answers({204: None}, 404, 409))
    def delete(self, request: Request, league_id: str, name: str) -> Response:
        """Make a co-owner a plain member, as the owner or as that co-owner."""
        league = visible_league(league_id, caller(request))
        co_owners.unname_co_owner(league, Player.objects.named(name).first(), caller(request))
        return Response(status=204)


class ApprovalView(PrivateView):
    @extend_schema(operation_id="get_approval", responses=answers({200: Approval}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """Whether the invitation only makes a request, for the owners."""
        return Response(Approval(owned_league(league_id, caller(request))).data)

    @extend_schema(
        operation_id="set_approval",
        request=Approval,
        responses=answers({200: Approval}, 400, 404, 413),
    )
    def put(self, request: Request, league_id: str) -> Response:
        """Turn the approving of joins on or off, as an owner. Requests that wait stay."""
        league = owned_league(league_id, caller(request))
        approvals.set_approval(league, Approval.read(request.data)["approves_joins"])
        return Response(Approval(league).data)


class EmbeddingView(PrivateView):
    @extend_schema(operation_id="get_embedding", responses=answers({200: Embedding}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """The key of the league's embedded board, for the owners."""
        return Response({"key": owned_league(league_id, caller(request)).embed_key})

    @extend_schema(
        operation_id="start_embedding", request=None, responses=answers({200: Embedding}, 404)
    )
    def post(self, request: Request, league_id: str) -> Response:
        """Make a key for the league's embedded board, as an owner. Any earlier key stops."""
        league = owned_league(league_id, caller(request))
        set_embedding(league, True)
        return Response({"key": league.embed_key})

    @extend_schema(operation_id="stop_embedding", responses=answers({204: None}, 404))
    def delete(self, request: Request, league_id: str) -> Response:
        """Revoke the key, as an owner."""
        set_embedding(owned_league(league_id, caller(request)), False)
        return Response(status=204)


class RequestsView(PrivateView):
    @extend_schema(operation_id="list_requests", responses=answers({200: Requesters}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """Those who wait for approval, the earliest first, for the owners."""
        requesters = requesters_of(owned_league(league_id, caller(request)))
        return Response({"results": [{"name": player.name} for player in requesters]})


class RequestView(PrivateView):
    @extend_schema(
        operation_id="approve_request", request=None, responses=answers({204: None}, 404, 409)
    )
    def put(self, request: Request, league_id: str, name: str) -> Response:
        """Approve a request to join, as an owner."""
        league = owned_league(league_id, caller(request))
        approvals.approve(league, Player.objects.named(name).first())
        return Response(status=204)

    @extend_schema(operation_id="decline_request", responses=answers({204: None}, 404))
    def delete(self, request: Request, league_id: str, name: str) -> Response:
        """Withdraw one's own request or, as an owner, decline one and keep its player out."""
        player = Player.objects.named(name).first()
        if player == caller(request):
            approvals.withdraw(league_id, caller(request))
        else:
            approvals.decline(owned_league(league_id, caller(request)), player)
        return Response(status=204)


class MemberView(PrivateView):
    @extend_schema(operation_id="remove_member", responses=answers({204: None}, 404, 409))
    def delete(self, request: Request, league_id: str, name: str) -> Response:
        """Leave a league, or as an owner remove someone."""
        actions.remove_member(visible_league(league_id, caller(request)), name, caller(request))
        return Response(status=204)


class RemovalsView(PrivateView):
    @extend_schema(operation_id="list_removed", responses=answers({200: RemovedPlayers}, 404))
    def get(self, request: Request, league_id: str) -> Response:
        """The removed members whom the invitation does not admit, for the owners."""
        removed = removed_from(owned_league(league_id, caller(request)))
        return Response({"results": [{"name": player.name} for player in removed]})


class RemovalView(PrivateView):
    @extend_schema(operation_id="let_back_in", responses=answers({204: None}, 404, 409))
    def delete(self, request: Request, league_id: str, name: str) -> Response:
        """Let a removed member accept the invitation again, as an owner."""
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
        """The whole leaderboard as CSV, for the league's owners."""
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
    path("leagues/<str:league_id>/members", MembersView.as_view()),
    path("leagues/<str:league_id>/members/<str:name>", MemberView.as_view()),
    path("leagues/<str:league_id>/co-owners/<str:name>", CoOwnerView.as_view()),
    path("leagues/<str:league_id>/approval", ApprovalView.as_view()),
    path("leagues/<str:league_id>/embedding", EmbeddingView.as_view()),
    path("leagues/<str:league_id>/requests", RequestsView.as_view()),
    path("leagues/<str:league_id>/requests/<str:name>", RequestView.as_view()),
    path("leagues/<str:league_id>/removed", RemovalsView.as_view()),
    path("leagues/<str:league_id>/removed/<str:name>", RemovalView.as_view()),
    path(_LEADERBOARD, LeagueLeaderboardView.as_view()),
    path(f"{_LEADERBOARD}/me", LeagueRowView.as_view()),
    path(f"{_LEADERBOARD}/csv", LeagueSheetView.as_view()),
    path(f"{_LEADERBOARD}/xlsx", LeagueWorkbookView.as_view()),
    path("invites/<str:invite>", JoinView.as_view()),
]
