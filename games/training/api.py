from typing import Any

from django.urls import path
from django.utils.translation import gettext_noop
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.queries.callers import caller
from games.errors import BadInputError, NotFoundError
from games.review.api import ReviewedPuzzle
from games.runs.actions.settling import settled_run
from games.runs.api.runs import starts
from games.runs.models import Mode, Run
from games.training.actions.hints import Level, give_hint
from games.training.actions.starting import start_training
from games.training.queries import ended_puzzle_json, require_own_training
from games.web.api.base import PrivateView, Shape, answers
from games.web.limits import Limit

HINTS = Limit(
    "hints", most=6000, seconds=600, refusal=gettext_noop("Too many hints from your address.")
)


class NewHint(Shape):
    level = serializers.IntegerField(
        min_value=min(Level).value,
        max_value=max(Level).value,
        default=Level.IDEA.value,
        help_text="1 for what to think about, 2 for the next move.",
    )


class Hint(Shape):
    seq = serializers.IntegerField(help_text="The run's, at the position that the hint is for.")
    text = serializers.CharField()
    marks = serializers.ListField(child=serializers.CharField())
    par_in_reach = serializers.BooleanField(help_text="If so, the puzzle is now unrated.")


@starts(Mode.TRAINING)
def _training(request: Request, wanted: dict[str, Any]) -> tuple[Run, bool]:
    try:
        return start_training(caller(request), wanted["game"], wanted.get("theme") or ""), True
    except NotFoundError as error:
        raise BadInputError(f"theme: {error.message}") from error


class HintsView(PrivateView):
    @extend_schema(
        operation_id="give_hint",
        request=NewHint,
        responses=answers({200: Hint}, 400, 404, 409, 413, 429),
    )
    def post(self, request: Request, run_id: str) -> Response:
        """A hint for the puzzle in play in the caller's training run."""
        player, level = caller(request), Level(NewHint.read(request.data)["level"])
        HINTS.spend(request)
        seq, (text, marks), par_in_reach = give_hint(player, settled_run(run_id, player), level)
        return Response({"seq": seq, "text": text, "marks": marks, "par_in_reach": par_in_reach})


class EndedPuzzleView(PrivateView):
    @extend_schema(operation_id="get_puzzle", responses=answers({200: ReviewedPuzzle}, 404, 409))
    def get(self, request: Request, run_id: str, number: int) -> Response:
        """An ended puzzle of the caller's training run, with its best line and the coach's word."""
        run = settled_run(run_id, caller(request))
        require_own_training(run, caller(request))
        return Response(ended_puzzle_json(run, number))


urlpatterns = [
    path("runs/<str:run_id>/hints", HintsView.as_view()),
    path("runs/<str:run_id>/puzzles/<int:number>", EndedPuzzleView.as_view()),
]
