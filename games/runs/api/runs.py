from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.models import Player
from games.accounts.queries.callers import caller, visitor
from games.errors import BadInputError
from games.runs import models
from games.runs.actions.settling import settled_run
from games.runs.actions.starting import start_archive, start_daily, start_practice, start_same_set
from games.runs.limits import NEW_RUNS
from games.runs.models import Mode
from games.runs.presenting import run_json
from games.web.api.base import GameField, Shape, Text, answers
from games.web.dates import parse_date


class NewRun(Shape):
    game = GameField()
    mode = serializers.ChoiceField([Mode.DAILY.value, Mode.PRACTICE.value, Mode.ARCHIVE.value])
    day = Text(required=False, allow_null=True, help_text="The closed day of an archive run.")
    start_at = serializers.IntegerField(
        default=1, help_text="The puzzle that practice starts at, if the game offers it."
    )
    same_set_as = Text(
        required=False, allow_null=True, help_text="Practise on this run's set, once it is public."
    )


class LastPuzzle(Shape):
    outcome = serializers.CharField(help_text="solved, over_par, timeout, skipped or resigned")
    time_ms = serializers.IntegerField()
    par = serializers.IntegerField()
    moves = serializers.IntegerField(help_text="How many moves were made.")


class Run(Shape):
    id = serializers.CharField()
    game = serializers.CharField()
    mode = serializers.CharField()
    day = serializers.DateField(allow_null=True)
    total = serializers.IntegerField(help_text="How many puzzles the run can reach.")
    seq = serializers.IntegerField()
    phase = serializers.CharField(help_text="ready, playing, finished or abandoned")
    score = serializers.IntegerField()
    lives = serializers.IntegerField(allow_null=True)
    time_ms = serializers.IntegerField()
    number = serializers.IntegerField()
    puzzle = serializers.DictField(allow_null=True)
    moves = serializers.ListField(child=serializers.CharField())
    remaining_ms = serializers.IntegerField(allow_null=True, help_text="Includes the credit.")
    time_limit_ms = serializers.IntegerField(allow_null=True)
    credit_ms = serializers.IntegerField(allow_null=True)
    last = LastPuzzle(allow_null=True)
    verdict = serializers.CharField(
        required=False, help_text="held, cleared or removed. Only the run's player is told."
    )
    verdict_reason = serializers.CharField(required=False, allow_blank=True)


class RunsView(APIView):
    @extend_schema(
        operation_id="start_run",
        request=NewRun,
        responses=answers({200: Run, 201: Run}, 400, 404, 409, 413, 429),
    )
    def post(self, request: Request) -> Response:
        """Start a run. Asking for a daily that was already begun gives that run, with 200."""
        wanted = NewRun.read(request.data)
        player, game = caller(request), wanted["game"]
        NEW_RUNS.spend(request)
        if wanted["mode"] == Mode.DAILY:
            run, is_new = start_daily(player, game)
            return Response(run_json(run, player), 201 if is_new else 200)
        if wanted["mode"] == Mode.PRACTICE:
            return Response(run_json(_practice(player, wanted)), 201)
        if not wanted.get("day"):
            raise BadInputError("day: An archive run needs the day to play.")
        return Response(run_json(start_archive(player, game, parse_date(wanted["day"]))), 201)


def _practice(player: Player, wanted: dict[str, Any]) -> models.Run:
    if not wanted.get("same_set_as"):
        return start_practice(player, wanted["game"], wanted["start_at"])
    original = settled_run(wanted["same_set_as"], player)
    if original.game != wanted["game"]:
        raise BadInputError(f"same_set_as: That is a run of {original.game}.")
    return start_same_set(player, original)


class RunView(APIView):
    permission_classes = ()

    @extend_schema(operation_id="get_run", responses=answers({200: Run}, 404))
    def get(self, request: Request, run_id: str) -> Response:
        """A run. Others can see it once it has ended and its set is public."""
        viewer = visitor(request)
        return Response(run_json(settled_run(run_id, viewer), viewer))


urlpatterns = [
    path("runs", RunsView.as_view()),
    path("runs/<str:run_id>", RunView.as_view()),
]
