from django.contrib.auth import login, logout
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.actions.credentials import issue_token, revoke_token
from games.accounts.actions.passwords import MAX_PASSWORD_LENGTH, authenticate
from games.accounts.actions.players import MAX_INVITATION_LENGTH, create_guest, merge_guest, sign_up
from games.accounts.limits import NEW_PLAYERS
from games.accounts.models import Player, Token
from games.accounts.queries.callers import visitor
from games.infra.text import normal_line
from games.web.api.base import Shape, Text, answers

PRIVATE_HELP = "Only the members of its leagues see a private account."


class Credentials(Shape):
    name = Text(max_length=200)
    password = Text(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)

    def validate_name(self, name: str) -> str:
        return normal_line(name)


class NewAccount(Credentials):
    private = serializers.BooleanField(default=False, help_text=PRIVATE_HELP)
    invitation = Text(
        max_length=MAX_INVITATION_LENGTH,
        required=False,
        allow_blank=True,
        help_text="If sign-up is by invitation.",
    )


class Identity(Shape):
    name = serializers.CharField()
    guest = serializers.BooleanField()


class Session(Shape):
    token = serializers.CharField()
    player = Identity()


def identity_json(player: Player) -> dict[str, object]:
    return {"name": player.name, "guest": player.is_guest}


def _new_session(player: Player) -> Response:
    return Response({"token": issue_token(player), "player": identity_json(player)}, 201)


def _move_cookie(request: Request, player: Player) -> None:
    """A guest known by cookie has just ceased to exist, so the cookie becomes the account's."""
    guest = visitor(request)
    if guest and guest.is_guest and request.auth is None:
        login(request._request, player)


class GuestsView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(
        operation_id="create_guest", request=None, responses=answers({201: Session}, 429)
    )
    def post(self, request: Request) -> Response:
        """Become a guest, who can play everything."""
        NEW_PLAYERS.spend(request)
        return _new_session(create_guest())


class PlayersView(APIView):
    permission_classes = ()

    @extend_schema(
        operation_id="sign_up",
        request=NewAccount,
        responses=answers({201: Session}, 400, 409, 413, 429),
    )
    def post(self, request: Request) -> Response:
        """Make an account. Called as a guest, it turns that guest into the account."""
        credentials = NewAccount.read(request.data)
        NEW_PLAYERS.spend(request)
        player = sign_up(**credentials, caller=visitor(request))
        _move_cookie(request, player)
        return _new_session(player)


class SessionsView(APIView):
    permission_classes = ()

    @extend_schema(
        operation_id="sign_in",
        request=Credentials,
        responses=answers({201: Session}, 400, 413, 429),
    )
    def post(self, request: Request) -> Response:
        """Sign in. Called as a guest, it merges that guest into the account."""
        credentials = Credentials.read(request.data)
        player = authenticate(request, **credentials)
        merge_guest(visitor(request), player)
        _move_cookie(request, player)
        return _new_session(player)


class CurrentSessionView(APIView):
    @extend_schema(operation_id="sign_out", responses=answers({204: None}))
    def delete(self, request: Request) -> Response:
        """End the token or cookie that made this call, and close its sockets."""
        if isinstance(request.auth, Token):
            revoke_token(request.auth)
        else:
            logout(request._request)
        return Response(status=204)


urlpatterns = [
    path("guests", GuestsView.as_view()),
    path("players", PlayersView.as_view()),
    path("sessions", SessionsView.as_view()),
    path("sessions/current", CurrentSessionView.as_view()),
]
