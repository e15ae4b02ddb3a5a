from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.dailies.actions.days import opened_day
from games.dailies.presenting import day_json
from games.web.api.base import Shape, answers
from games.web.dates import parse_date


class Contest(Shape):
    title = serializers.CharField(allow_blank=True)
    opens_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(help_text="When it stops taking new runs.")
    closes_at = serializers.DateTimeField()
    closed = serializers.BooleanField()
    void = serializers.BooleanField()
    curated = serializers.BooleanField()
    generator = serializers.CharField(allow_null=True)
    commitment = serializers.CharField()
    seed = serializers.CharField(allow_null=True)
    puzzles = serializers.ListField(child=serializers.DictField(), allow_null=True)


class Day(Contest):
    day = serializers.DateField()


class DayView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(operation_id="get_day", responses=answers({200: Day}, 400, 404))
    def get(self, request: Request, game: str, date: str) -> Response:
        """A daily, by date or as `today`. Its seed and puzzles are null until it closes."""
        return Response(day_json(opened_day(game, None if date == "today" else parse_date(date))))


urlpatterns = [
    path("games/<str:game>/days/<str:date>", DayView.as_view()),
]
