from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games.accounts.queries.callers import visitor
from games.dailies.actions.days import closed_day
from games.review.queries.review import review_json
from games.runs.actions.settling import settle_day, settled_run
from games.runs.models import Run
from games.runs.queries.runs import RUN_ID
from games.web.api.base import Shape, answers
from games.web.dates import parse_date

EXPORT_PAGE = 500
_UNTIL_PUBLIC = "Null until the set is public."


class TimedMove(Shape):
    move = serializers.CharField()
    at_ms = serializers.IntegerField(help_text="Counted from the reveal.")


class FieldFigures(Shape):
    runs = serializers.IntegerField(help_text="How many counted runs played the puzzle out.")
    sampled = serializers.BooleanField(help_text="Whether those are a sample of a larger field.")
    solve_rate = serializers.FloatField()
    par_rate = serializers.FloatField()
    median_time_ms = serializers.IntegerField(allow_null=True, help_text="Of those who solved it.")


class Coaching(Shape):
    theme = serializers.CharField(help_text="The kind of mistake.")
    title = serializers.CharField()
    text = serializers.CharField()
    marks = serializers.ListField(child=serializers.CharField(), help_text="What to highlight.")


class ReviewedPuzzle(Shape):
    number = serializers.IntegerField(help_text="Its place in the set, from 1.")
    puzzle = serializers.DictField()
    outcome = serializers.CharField()
    time_ms = serializers.IntegerField()
    credit_ms = serializers.IntegerField()
    thinking_ms = serializers.IntegerField(help_text="The part of time_ms before the first move.")
    moving_ms = serializers.IntegerField()
    moves = TimedMove(many=True)
    first_mistake = serializers.IntegerField(
        allow_null=True, help_text="The index of the first move after which par was out of reach."
    )
    best_line = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text=_UNTIL_PUBLIC
    )
    costs = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text=f"What each move added to the shortest finish. {_UNTIL_PUBLIC}",
    )
    distances = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text=f"The fewest moves left, at the start and after each move. {_UNTIL_PUBLIC}",
    )
    coach = Coaching(allow_null=True, help_text="What the first mistake was, if that is known.")
    field = FieldFigures(allow_null=True)


class Review(Shape):
    game = serializers.CharField()
    public = serializers.BooleanField()
    puzzles = ReviewedPuzzle(many=True)


class ExportQuery(Shape):
    after = serializers.RegexField(rf"^{RUN_ID.pattern}$", required=False, help_text="A run's id.")
    limit = serializers.IntegerField(
        min_value=1, default=EXPORT_PAGE, help_text=f"Clamped at {EXPORT_PAGE}."
    )


class ExportedRun(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    begins_at = serializers.DateTimeField(help_text="The log's times count from this.")
    score = serializers.IntegerField()
    time_ms = serializers.IntegerField()
    log_version = serializers.IntegerField()
    log = serializers.CharField()
    clock_percent = serializers.IntegerField(
        required=False, help_text="In an event: its share of the usual time. 0 is no clock."
    )


class Export(Shape):
    results = ExportedRun(many=True)
    next = serializers.URLField(allow_null=True)


class ReviewView(APIView):
    permission_classes = ()

    @extend_schema(operation_id="get_review", responses=answers({200: Review}, 404, 409))
    def get(self, request: Request, run_id: str) -> Response:
        """An ended run's revealed puzzles, move by move, for whoever may see the run."""
        return Response(review_json(settled_run(run_id, visitor(request))))


class ExportView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(
        operation_id="export_runs",
        parameters=[ExportQuery],
        responses=answers({200: Export}, 400, 404, 409),
    )
    def get(self, request: Request, game: str, date: str) -> Response:
        """A closed day's ranked runs with their logs, in the order of their ids."""
        query = ExportQuery.read(request.query_params)
        day = closed_day(game, parse_date(date))
        settle_day(day)
        return export_page(request, query, Run.objects.ranked().filter(day=day))


def export_page(request: Request, query: dict[str, Any], runs: QuerySet[Run]) -> Response:
    """The page of the runs that an `ExportQuery` asks for."""
    limit = min(query["limit"], EXPORT_PAGE)
    runs = runs.select_related("player").filter(pk__gt=query.get("after", ""))
    found = list(runs.order_by("pk")[: limit + 1])
    page, following = found[:limit], None
    if len(found) > limit:
        following = replace_query_param(request.build_absolute_uri(), "after", page[-1].pk)
    return Response({"results": [_exported(run) for run in page], "next": following})


def _exported(run: Run) -> dict[str, Any]:
    return {
        "id": run.id,
        "name": run.player.name,
        "begins_at": run.begins_at,
        "score": run.score,
        "time_ms": run.time_ms,
        "log_version": run.log_version,
        "log": run.log,
        **({"clock_percent": run.clock_percent} if run.event_id else {}),
    }


urlpatterns = [
    path("runs/<str:run_id>/review", ReviewView.as_view()),
    path("games/<str:game>/days/<str:date>/runs", ExportView.as_view()),
]
