from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.queries.callers import caller, visitor
from games.races.actions.presence import mark_caller_present
from games.races.actions.races import call_rematch, end_race, start_race
from games.races.actions.rooms import (
    NEW_ROOMS,
    join_quick_match,
    join_room,
    leave_room,
    open_room,
    remove_from_lobby,
)
from games.races.actions.settling import settled_room
from games.races.presenting import room_json
from games.runs.limits import NEW_RUNS
from games.web.api.base import GameField, Shape, answers


class NewRoom(Shape):
    game = GameField()
    quick = serializers.BooleanField(default=False, help_text="Join the game's quick match.")


class RaceStart(Shape):
    set = serializers.IntegerField(
        default=None, allow_null=True, help_text="Curators and league owners: a saved set."
    )
    play = serializers.BooleanField(default=True, help_text="False if the host only watches.")


class SeatedPlayer(Shape):
    name = serializers.CharField()
    present = serializers.BooleanField()
    seat = serializers.IntegerField(help_text="The seat's id, by which the host can free it.")


class RaceStanding(Shape):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    score = serializers.IntegerField()
    time_ms = serializers.IntegerField()
    number = serializers.IntegerField(help_text="How many puzzles the run has revealed.")
    solved = serializers.IntegerField()
    lives = serializers.IntegerField(allow_null=True)
    done = serializers.BooleanField()
    away = serializers.BooleanField(help_text="Still racing, but with no socket and no calls.")
    too_fast = serializers.BooleanField(help_text="It ended, at a pace that no person reaches.")
    run = serializers.CharField(
        allow_null=True,
        help_text="Its id once the race has finished, unless its player is private to the caller.",
    )


class Room(Shape):
    code = serializers.CharField()
    game = serializers.CharField()
    quick = serializers.BooleanField()
    round = serializers.IntegerField(help_text="1, and one more with each rematch.")
    phase = serializers.CharField(help_text="lobby, countdown, racing or finished")
    total = serializers.IntegerField(allow_null=True, help_text="How many puzzles the set has.")
    starts_in_ms = serializers.IntegerField(allow_null=True)
    ends_in_ms = serializers.IntegerField(allow_null=True)
    host = serializers.CharField(allow_null=True)
    players = SeatedPlayer(many=True)
    standings = RaceStanding(many=True)
    you = serializers.CharField(allow_null=True, help_text="The caller's name, if in the room.")
    run = serializers.CharField(allow_null=True, help_text="The caller's, from the countdown on.")


def _room(request: Request, code: str, status: int = 200) -> Response:
    viewer = visitor(request)
    return Response(room_json(settled_room(code), viewer.pk if viewer else None), status)


class RoomsView(APIView):
    @extend_schema(
        operation_id="open_room", request=NewRoom, responses=answers({201: Room}, 400, 413, 429)
    )
    def post(self, request: Request) -> Response:
        """Open a private room with the caller as its host, or take a seat in a quick match."""
        wanted = NewRoom.read(request.data)
        NEW_ROOMS.spend(request)
        enter = join_quick_match if wanted["quick"] else open_room
        return _room(request, enter(caller(request), wanted["game"]).code, 201)


class RoomView(APIView):
    permission_classes = ()

    @extend_schema(operation_id="get_room", responses=answers({200: Room}, 404))
    def get(self, request: Request, code: str) -> Response:
        """The room, for anyone who has its code. The socket /ws/v1/rooms/CODE pushes the same."""
        mark_caller_present(code, visitor(request))
        return _room(request, code)


class SeatsView(APIView):
    @extend_schema(
        operation_id="join_room", request=None, responses=answers({200: Room, 201: Room}, 404, 409)
    )
    def post(self, request: Request, code: str) -> Response:
        """Take a seat, which after the start is for the next round.

        One who has a seat gets 200, and a run if they had it at the start but missed that.
        """
        return _room(request, code, 201 if join_room(code, caller(request)) else 200)


class OwnSeatView(APIView):
    @extend_schema(operation_id="leave_room", responses=answers({204: None}, 404, 409))
    def delete(self, request: Request, code: str) -> Response:
        """Give up the caller's seat. If they were the host, the next in line takes over."""
        leave_room(code, caller(request))
        return Response(status=204)


class SeatView(APIView):
    @extend_schema(operation_id="remove_from_lobby", responses=answers({204: None}, 404, 409))
    def delete(self, request: Request, code: str, seat_id: int) -> Response:
        """As the host, free a seat in the lobby. Its player is kept out of this round."""
        mark_caller_present(code, caller(request))
        remove_from_lobby(code, caller(request), seat_id)
        return Response(status=204)


class EndView(APIView):
    @extend_schema(operation_id="end_race", request=None, responses=answers({200: Room}, 404, 409))
    def post(self, request: Request, code: str) -> Response:
        """As the host of a private room, end the race where it stands."""
        mark_caller_present(code, caller(request))
        end_race(code, caller(request))
        return _room(request, code)


class StartView(APIView):
    @extend_schema(
        operation_id="start_race",
        request=RaceStart,
        responses=answers({200: Room}, 400, 404, 409, 413, 429),
    )
    def post(self, request: Request, code: str) -> Response:
        """As the host, start the countdown for everyone who is present."""
        wanted = RaceStart.read(request.data)
        NEW_RUNS.spend(request)
        mark_caller_present(code, caller(request))
        start_race(code, caller(request), wanted["set"], wanted["play"])
        return _room(request, code)


class RematchView(APIView):
    @extend_schema(operation_id="rematch", request=None, responses=answers({200: Room}, 404, 409))
    def post(self, request: Request, code: str) -> Response:
        """As the host, take a finished room back to its lobby."""
        mark_caller_present(code, caller(request))
        call_rematch(code, caller(request))
        return _room(request, code)


urlpatterns = [
    path("rooms", RoomsView.as_view()),
    path("rooms/<str:code>", RoomView.as_view()),
    path("rooms/<str:code>/players", SeatsView.as_view()),
    path("rooms/<str:code>/players/me", OwnSeatView.as_view()),
    path("rooms/<str:code>/seats/<int:seat_id>", SeatView.as_view()),
    path("rooms/<str:code>/end", EndView.as_view()),
    path("rooms/<str:code>/start", StartView.as_view()),
    path("rooms/<str:code>/rematch", RematchView.as_view()),
]
