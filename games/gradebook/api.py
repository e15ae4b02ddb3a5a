from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.models import Player
from games.accounts.queries.callers import caller
from games.dailies.actions.days import opened_day
from games.dailies.models import Day, Event
from games.engine.rules import GAMES
from games.events.queries import owned_event
from games.gradebook import actions, book, queries
from games.gradebook.selection import Kind, Selection
from games.gradebook.sheets import EXTENSIONS, TABLES, gradebook_sheet
from games.gradebook.studying import PuzzleFigures
from games.leagues.models import League
from games.leagues.queries import owned_league
from games.review.api import Review
from games.review.queries.review import review_json
from games.runs.models import Run
from games.web.api.base import PrivateView, Shape, Text, answers
from games.web.dates import parse_date
from games.web.spreadsheets import XLSX_TYPE, Extension

_UNTIL_DISCLOSED = "Null until the set is public, or the caller has opened the event."
_SELECTION = [
    OpenApiParameter("kind", enum=[kind.value for kind in Kind]),
    OpenApiParameter("game", enum=list(GAMES)),
    OpenApiParameter("from", OpenApiTypes.DATE, description="Without it, a week of dailies."),
    OpenApiParameter("to", OpenApiTypes.DATE),
    OpenApiParameter("event", description="An event's id, for that event alone."),
]


class GradebookColumn(Shape):
    event = serializers.CharField(allow_null=True, help_text="Null for a daily.")
    title = serializers.CharField()
    game = serializers.CharField()
    date = serializers.DateField(help_text="A daily's day, or that on which an event opened.")
    closes_at = serializers.DateTimeField()
    void = serializers.BooleanField()
    disclosed = serializers.BooleanField(help_text="Whether its puzzles and moves are shown.")


class Mark(Shape):
    status = serializers.CharField(help_text=f"One of {', '.join(book.Status)}.")
    score = serializers.IntegerField(allow_null=True)
    time_ms = serializers.IntegerField(allow_null=True)
    notes = serializers.ListField(
        child=serializers.CharField(), help_text=f"Any of {', '.join(book.Note)}."
    )
    run = serializers.CharField(allow_null=True, help_text="Null until it has ended.")


class GradebookMember(Shape):
    name = serializers.CharField()
    listed_name = serializers.CharField(allow_null=True, help_text="From the league's roster.")
    owner = serializers.BooleanField()
    results = Mark(many=True, help_text="One for each column.")


class Gradebook(Shape):
    columns = GradebookColumn(many=True)
    members = GradebookMember(many=True)


class CommonestMistake(Shape):
    theme = serializers.CharField()
    title = serializers.CharField()
    runs = serializers.IntegerField()
    example = serializers.CharField(help_text="A run that made it.")


class PuzzleResults(Shape):
    number = serializers.IntegerField()
    par = serializers.IntegerField()
    runs = serializers.IntegerField(help_text="All that ended, whether or not they came this far.")
    reached = serializers.IntegerField()
    solved = serializers.IntegerField()
    share_solved = serializers.FloatField(help_text="Of `runs`, from 0 to 1.")
    in_par = serializers.IntegerField()
    out_of_time = serializers.IntegerField()
    median_time_ms = serializers.IntegerField(allow_null=True, help_text="Of those who solved it.")
    mistake = CommonestMistake(allow_null=True)


class ContestResults(Gradebook):
    puzzles = PuzzleResults(many=True, allow_null=True, help_text=_UNTIL_DISCLOSED)


class MembersRun(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    verdict = serializers.CharField(allow_null=True)
    may_judge = serializers.BooleanField()
    findings = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text=_UNTIL_DISCLOSED
    )
    review = Review(allow_null=True, help_text=_UNTIL_DISCLOSED)


class OwnersVerdict(Shape):
    verdict = serializers.ChoiceField([verdict.value for verdict in actions.VERDICTS])
    reason = Text(help_text=f"The player reads it. {actions.REASON_LENGTH} characters at most.")


def _book_json(gradebook: book.Gradebook) -> dict[str, Any]:
    return {
        "columns": [
            {
                "event": column.event and column.event.pk,
                "title": column.title,
                "game": column.contest.game,
                "date": column.date,
                "closes_at": column.contest.closes_at,
                "void": column.contest.is_void,
                "disclosed": column.is_disclosed,
            }
            for column in gradebook.columns
        ],
        "members": [
            {
                "name": member.account,
                "listed_name": member.listed_name or None,
                "owner": member.is_owner,
                "results": [
                    {"status": status, "score": score, "time_ms": ms, "notes": notes, "run": run}
                    for status, score, ms, notes, run in gradebook.marks_of(member)
                ],
            }
            for member in gradebook.members
        ],
    }


def _figures_json(figures: PuzzleFigures) -> dict[str, Any]:
    mistake = None
    if figures.mistake:
        theme, runs, example = figures.mistake
        mistake = {"theme": theme.name, "title": theme.title, "runs": runs, "example": example}
    return {**figures._asdict(), "share_solved": figures.share_solved, "mistake": mistake}


def _results(league: League | None, owner: Player, contest: Day | Event) -> Response:
    assert league is not None
    gradebook = actions.settled_gradebook(league, owner, [contest])
    figures = queries.puzzle_figures(gradebook, gradebook.columns[0])
    puzzles = None if figures is None else [_figures_json(each) for each in figures]
    return Response({**_book_json(gradebook), "puzzles": puzzles})


def _run(event: Event, owner: Player, run: Run) -> Response:
    is_disclosed = queries.is_disclosed(event, owner)
    body = {
        "id": run.pk,
        "name": run.player.name,
        "verdict": run.verdict or None,
        "may_judge": queries.judging_obstacle(run, owner) is None,
        "findings": queries.findings_of(run) if is_disclosed else None,
        "review": review_json(run, disclose=True) if is_disclosed else None,
    }
    return Response(body)


class GradebookView(PrivateView):
    @extend_schema(
        operation_id="get_gradebook",
        parameters=_SELECTION,
        responses=answers({200: Gradebook}, 400, 404),
    )
    def get(self, request: Request, league_id: str) -> Response:
        """The members against the league's events and the dailies, for its owners."""
        owner = caller(request)
        league = owned_league(league_id, owner)
        contests = actions.contests_in(league, Selection.read(request.query_params.dict()))
        return Response(_book_json(actions.settled_gradebook(league, owner, contests)))


class SheetView(PrivateView):
    @extend_schema(
        operation_id="download_gradebook",
        parameters=[
            OpenApiParameter("table", location=OpenApiParameter.PATH, enum=list(TABLES)),
            OpenApiParameter("extension", location=OpenApiParameter.PATH, enum=EXTENSIONS),
            *_SELECTION,
        ],
        responses={
            (200, "text/csv"): OpenApiTypes.STR,
            (200, XLSX_TYPE): OpenApiTypes.BINARY,
            **answers({}, 400, 404, 429),
        },
    )
    def get(
        self, request: Request, league_id: str, table: str, extension: Extension
    ) -> HttpResponse:
        """The gradebook as a file, with a row for each member, for each move or for each puzzle."""
        league = owned_league(league_id, caller(request))
        selection = Selection.read(request.query_params.dict())
        return gradebook_sheet(league, caller(request), selection, table, extension)


class DayResultsView(PrivateView):
    @extend_schema(
        operation_id="get_daily_results", responses=answers({200: ContestResults}, 400, 404)
    )
    def get(self, request: Request, league_id: str, game: str, date: str) -> Response:
        """One daily of the gradebook, with its puzzles' figures once it has closed."""
        league = owned_league(league_id, caller(request))
        return _results(league, caller(request), opened_day(game, parse_date(date)))


class EventResultsView(PrivateView):
    @extend_schema(operation_id="get_event_results", responses=answers({200: ContestResults}, 404))
    def get(self, request: Request, event_id: str) -> Response:
        """One event of the gradebook, for the owners of its league."""
        event = owned_event(event_id, caller(request))
        return _results(event.league, caller(request), event)


class OpeningView(PrivateView):
    @extend_schema(
        operation_id="open_event_results",
        request=None,
        responses=answers({200: ContestResults}, 404, 409),
    )
    def post(self, request: Request, event_id: str) -> Response:
        """See puzzles and moves before the close. The caller's run is unranked unless it ended."""
        event = owned_event(event_id, caller(request))
        actions.open_early(event, caller(request))
        return _results(event.league, caller(request), event)


class MembersRunView(PrivateView):
    @extend_schema(operation_id="get_members_run", responses=answers({200: MembersRun}, 404))
    def get(self, request: Request, event_id: str, run_id: str) -> Response:
        """A member's ended run in an event, for the owners of its league."""
        event = owned_event(event_id, caller(request))
        return _run(event, caller(request), queries.members_run(event, run_id))


class VerdictView(PrivateView):
    @extend_schema(
        operation_id="judge_members_run",
        request=OwnersVerdict,
        responses=answers({200: MembersRun}, 400, 404, 409, 413),
    )
    def post(self, request: Request, event_id: str, run_id: str) -> Response:
        """Clear or remove a held run, or change an owner's verdict. It counts as seeing the set."""
        owner = caller(request)
        event = owned_event(event_id, owner)
        run = queries.members_run(event, run_id)
        judged = actions.judge_run(event, run, owner, **OwnersVerdict.read(request.data))
        return _run(event, owner, judged)


_BOOK = "leagues/<str:league_id>/gradebook"
_RESULTS = "events/<str:event_id>/results"

urlpatterns = [
    path(_BOOK, GradebookView.as_view()),
    path(f"{_BOOK}/days/<str:game>/<str:date>", DayResultsView.as_view()),
    path(f"{_BOOK}/<str:table>/<str:extension>", SheetView.as_view()),
    path(_RESULTS, EventResultsView.as_view()),
    path(f"{_RESULTS}/opening", OpeningView.as_view()),
    path(f"{_RESULTS}/runs/<str:run_id>", MembersRunView.as_view()),
    path(f"{_RESULTS}/runs/<str:run_id>/verdict", VerdictView.as_view()),
]
