from typing import Any

from django.contrib.auth import logout
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.passwords import require_own_password
from games.accounts.actions.privacy import set_private
from games.accounts.api import PRIVATE_HELP, Identity, identity_json
from games.accounts.limits import PRIVACY_CHANGES
from games.accounts.models import Player
from games.accounts.queries.callers import caller
from games.dailies.actions.days import today
from games.engine.rules import GAMES
from games.factors.queries import require_factor_if_guarded
from games.infra.signals import ask
from games.runs.actions.settling import settled_open_runs
from games.runs.queries.records import best_score, streak
from games.runs.signals import record_wanted
from games.web.api.base import Shape, answers


class Rating(Shape):
    value = serializers.IntegerField()
    deviation = serializers.IntegerField(help_text="The standard deviation of the value.")


class Record(Shape):
    best = serializers.IntegerField(allow_null=True)
    streak = serializers.IntegerField()
    rating = Rating(allow_null=True, help_text="Null until a run with a rated puzzle has ended.")


class Settings(Shape):
    private = serializers.BooleanField(help_text=PRIVATE_HELP)


class Me(Identity):
    private = serializers.BooleanField(help_text=PRIVATE_HELP)
    open_runs = serializers.ListField(child=serializers.CharField())
    games = serializers.DictField(child=Record())


class MeView(APIView):
    @extend_schema(operation_id="get_me", responses=answers({200: Me}))
    def get(self, request: Request) -> Response:
        """The caller, their open runs, and their best, streak and rating in each game."""
        return Response(_me_json(caller(request)))

    @extend_schema(
        operation_id="change_me", request=Settings, responses=answers({200: Me}, 400, 413, 429)
    )
    def patch(self, request: Request) -> Response:
        """Make the caller's account private, or public."""
        wanted, player = Settings.read(request.data), caller(request)
        PRIVACY_CHANGES.spend_for(str(player.pk))
        set_private(player, wanted["private"])
        return Response(_me_json(player))

    @extend_schema(operation_id="delete_me", responses=answers({204: None}))
    def delete(self, request: Request) -> Response:
        """Delete the caller and all of their runs."""
        require_own_password(caller(request))
        require_factor_if_guarded(caller(request))
        delete_player(caller(request))
        if request.auth is None:
            logout(request._request)
        return Response(status=204)


def _me_json(player: Player) -> dict[str, Any]:
    return {
        **identity_json(player),
        "private": player.is_private,
        "open_runs": [run.id for run in settled_open_runs(player)],
        "games": {game: _record(player, game) for game in GAMES},
    }


def _record(player: Player, game: str) -> dict[str, Any]:
    record = {"best": best_score(player, game), "streak": streak(player, today(game))}
    for fields in ask(record_wanted, Player, player=player, game=game):
        record |= fields
    return record


urlpatterns = [path("me", MeView.as_view())]
