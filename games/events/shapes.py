"""Events as the API takes and shows them."""

from datetime import UTC
from typing import Any

from rest_framework import serializers

from games.dailies import models
from games.dailies.api import Contest
from games.dailies.presenting import contest_json
from games.engine.rules import rules_for
from games.events.actions.making import CLOCKS
from games.events.sets import Difficulty
from games.leaderboards.api import LeaderboardPage
from games.web.api.base import GameField, Shape, Text


class Instant(serializers.DateTimeField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(default_timezone=UTC, **kwargs)


class NewEvent(Shape):
    title = Text()
    game = GameField()
    opens_at = Instant()
    closes_at = Instant()
    has_clock = serializers.BooleanField(default=True, help_text="False turns Tower's clock off.")
    puzzles = serializers.ListField(
        required=False, allow_null=True, help_text="The set. Whoever gives it plays it unranked."
    )
    length = serializers.IntegerField(required=False, help_text="Of a generated set.")
    difficulty = serializers.ChoiceField(
        [each.value for each in Difficulty], required=False, help_text="Of a generated set."
    )


class EventChange(Shape):
    title = Text(required=False)
    opens_at = Instant(required=False)
    closes_at = Instant(required=False)


class Clock(Shape):
    clock_percent = serializers.IntegerField(
        help_text=f"Of the usual time: one of {', '.join(map(str, CLOCKS))}. 0 is no clock."
    )


class ListedEvent(Shape):
    id = serializers.CharField()
    title = serializers.CharField()
    game = serializers.CharField()
    league = serializers.CharField(allow_null=True, help_text="Null for an event of the site.")
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField()


class Events(Shape):
    results = ListedEvent(many=True)
    next = serializers.URLField(allow_null=True)


class Event(ListedEvent, Contest):
    day = serializers.DateField(allow_null=True, help_text="Always null.")
    has_clock = serializers.BooleanField()


class EventLeaderboard(LeaderboardPage):
    title = serializers.CharField()


def listed_json(event: models.Event) -> dict[str, Any]:
    return {
        "id": event.pk,
        "title": event.title,
        "game": event.game,
        "league": event.league_id,
        "opens_at": event.opens_at,
        "closes_at": event.closes_at,
    }


def event_json(event: models.Event) -> dict[str, Any]:
    has_clock = event.has_clock and rules_for(event.game).time_limit_ms is not None
    return {**listed_json(event), "day": None, "has_clock": has_clock, **contest_json(event)}
