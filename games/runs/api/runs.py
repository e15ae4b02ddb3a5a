from collections.abc import Callable
from typing import Any, TypeAlias

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.queries.callers import caller, visitor
from games.errors import BadInputError
from games.runs import models
from games.runs.actions.settling import settled_run
from games.runs.actions.starting import start_archive, start_daily, start_practice, start_same_set
from games.runs.limits import NEW_RUNS
from games.runs.models import Mode
from games.runs.presenting import run_json
from games.web.api.base import GameField, Shape, Text, answers
from games.web.browsers import browser_of
from games.web.dates import parse_date

_STARTED_HERE = (Mode.DAILY, Mode.PRACTICE, Mode.ARCHIVE, Mode.CHECK, Mode.TRAINING, Mode.EVENT)


class NewRun(Shape):
    game = GameField()
    mode = serializers.ChoiceField([mode.value for mode in _STARTED_HERE])
    day = Text(required=False, allow_null=True, help_text="The closed day of an archive run.")
    event = Text(required=False, allow_null=True, help_text="The id of the event to play.")
    start_at = serializers.IntegerField(
        default=1, help_text="The puzzle that practice starts at, if the game offers it."
    )
    same_set_as = Text(
        required=False, allow_null=True, help_text="Practise on this run's set, once it is public."
    )
    for_run = Text(required=False, allow_null=True, help_text="The held run that a check is for.")
    theme = Text(
        required=False, allow_null=True, help_text="The mistake that training is to tempt."
    )


class CheckOffer(Shape):
    tries_left = serializers.IntegerField(help_text="Includes a check that is under way.")
    until = serializers.DateTimeField(help_text="The last moment to start one.")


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
    event = serializers.CharField(required=False, help_text="The event whose set it plays.")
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
    check = CheckOffer(
        required=False,
        allow_null=True,
        help_text="Beside a verdict: the check that would clear it.",
    )


Starter: TypeAlias = Callable[[Request, dict[str, Any]], tuple[models.Run, bool]]
"""Starts the run that a `NewRun` asks for, and says whether it is new."""

STARTERS: dict[str, Starter] = {}
"""By mode. A feature that has a mode of its own adds it with `starts`."""


def starts(mode: Mode) -> Callable[[Starter], Starter]:
    return lambda starter: STARTERS.setdefault(mode, starter)


class RunsView(APIView):
    @extend_schema(
        operation_id="start_run",
        request=NewRun,
        responses=answers({200: Run, 201: Run}, 400, 404, 409, 413, 429),
    )
    def post(self, request: Request) -> Response:
        """Start a run. A daily, an event or a check that was already begun is given with 200."""
        wanted = NewRun.read(request.data)
        NEW_RUNS.spend(request)
        run, is_new = STARTERS[wanted["mode"]](request, wanted)
        return Response(run_json(run, caller(request)), 201 if is_new else 200)


@starts(Mode.DAILY)
def _daily(request: Request, wanted: dict[str, Any]) -> tuple[models.Run, bool]:
    browser = None if request.auth else browser_of(request)
    return start_daily(caller(request), wanted["game"], browser)


@starts(Mode.ARCHIVE)
def _archive(request: Request, wanted: dict[str, Any]) -> tuple[models.Run, bool]:
    if not wanted.get("day"):
        raise BadInputError("day: " + _("An archive run needs the day to play."))
    return start_archive(caller(request), wanted["game"], parse_date(wanted["day"])), True


@starts(Mode.PRACTICE)
def _practice(request: Request, wanted: dict[str, Any]) -> tuple[models.Run, bool]:
    player = caller(request)
    if not wanted.get("same_set_as"):
        return start_practice(player, wanted["game"], wanted["start_at"]), True
    return start_same_set(player, named_run(request, wanted, "same_set_as")), True


def named_run(request: Request, wanted: dict[str, Any], field: str) -> models.Run:
    """The run whose id a field of `NewRun` holds."""
    run = settled_run(wanted[field], caller(request))
    if run.game != wanted["game"]:
        raise BadInputError(f"{field}: " + _("That is a run of %(game)s.") % {"game": run.game})
    return run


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
