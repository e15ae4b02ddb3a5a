"""A profile, its runs and its ratings as the API shows them."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers

from games.leaderboards.queries.leaderboards import Placing
from games.profiles.queries import CHARTED_DAYS, Record
from games.ratings.method import Rating as RatingValue
from games.ratings.models import RatedRun
from games.runs.api.me import Rating
from games.runs.models import Run
from games.web.api.base import Shape

_OWN = "Only to the player."
_NEXT = "The next page's URL."


class ListedRun(Shape):
    id = serializers.CharField()
    game = serializers.CharField()
    mode = serializers.CharField()
    day = serializers.DateField(allow_null=True)
    phase = serializers.CharField(help_text="finished, or abandoned without a result.")
    score = serializers.IntegerField()
    time_ms = serializers.IntegerField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null unless it is a ranked daily.")
    out_of = serializers.IntegerField(allow_null=True)
    percentile = serializers.IntegerField(allow_null=True)
    reviewable = serializers.BooleanField(help_text="Whether the caller can get it and its review.")
    solved = serializers.IntegerField(required=False, help_text=_OWN)
    ended_at = serializers.DateTimeField(required=False, help_text=_OWN)


class ListedRuns(Shape):
    results = ListedRun(many=True)
    next = serializers.URLField(allow_null=True, help_text=_NEXT)


class Medal(Shape):
    kind = serializers.CharField(help_text="gold, silver, bronze, tenth, perfect or streak")
    board = serializers.CharField(help_text="The day, week or month, as a leaderboard names it.")
    days = serializers.IntegerField(allow_null=True, help_text="A streak's length.")


class Habit(Shape):
    theme = serializers.CharField()
    title = serializers.CharField()
    times = serializers.IntegerField()


class GameProfile(Shape):
    best = serializers.IntegerField(allow_null=True, help_text="Of the ranked, generated dailies.")
    points = serializers.IntegerField()
    today_rank = serializers.IntegerField(allow_null=True)
    all_time_rank = serializers.IntegerField(allow_null=True)
    streak = serializers.IntegerField()
    longest_streak = serializers.IntegerField()
    days_played = serializers.IntegerField()
    calendar = serializers.ListField(
        child=serializers.DateField(), help_text="The days played, oldest first."
    )
    tier = serializers.IntegerField()
    rating = Rating(allow_null=True, help_text="Null until a run with a rated puzzle has ended.")
    medals = Medal(many=True, help_text="Newest first.")
    mistakes = Habit(many=True, help_text="Commonest first.")
    recent = ListedRun(
        many=True, help_text=f"The last {CHARTED_DAYS} ranked dailies, newest first."
    )


class Profile(Shape):
    name = serializers.CharField(help_text="Their present name, if a former one was asked for.")
    private = serializers.BooleanField(help_text="If so, ranks are those that they would have.")
    simulated = serializers.BooleanField()
    since = serializers.CharField(help_text="The month in which they first played, as 2026-12.")
    games = serializers.DictField(child=GameProfile())


class PastRating(Rating):
    number = serializers.IntegerField(help_text="Counts the player's rated runs from 1.")
    day = serializers.DateField()
    change = serializers.IntegerField(allow_null=True, help_text="Null for the first.")
    run = serializers.CharField(required=False, help_text=_OWN)


class PastRatings(Shape):
    results = PastRating(many=True)
    next = serializers.URLField(allow_null=True, help_text=_NEXT)


def record_json(record: Record, rating: RatingValue | None, is_own: bool) -> dict[str, Any]:
    today, all_time = record.today, record.all_time
    return {
        "best": record.best.score if record.best else None,
        "points": all_time.points if all_time else 0,
        "today_rank": today.placing.rank if today else None,
        "all_time_rank": all_time.rank if all_time else None,
        "streak": record.streak,
        "longest_streak": record.longest_streak,
        "days_played": len(record.played),
        "calendar": sorted(record.played),
        "tier": record.tier,
        "rating": _rating_json(rating) if rating else None,
        "medals": [
            {"kind": medal.kind, "board": medal.period.slug, "days": medal.days}
            for medal in record.medals
        ],
        "mistakes": [
            {"theme": theme.name, "title": theme.label, "times": times}
            for theme, times in record.habits
        ],
        "recent": [run_json(run, placing, is_own) for run, _, placing in record.results],
    }


def run_json(run: Run, placing: Placing | None, is_own: bool) -> dict[str, Any]:
    """Others are told no more than its row on a leaderboard, since its set may still be secret."""
    return {
        "id": run.id,
        "game": run.game,
        "mode": run.mode,
        "day": run.day.date if run.day else None,
        "phase": run.phase,
        "score": run.score,
        "time_ms": run.time_ms,
        "rank": placing.rank if placing else None,
        "out_of": placing.out_of if placing else None,
        "percentile": placing.percentile if placing else None,
        "reviewable": is_own or (run.day is not None and run.day.closed),
        **({"solved": run.solved, "ended_at": run.ended_at} if is_own else {}),
    }


def past_rating_json(number: int, rated: RatedRun, is_own: bool) -> dict[str, Any]:
    """Practice is rated too, so others learn neither the run nor its time of day."""
    return {
        "number": number,
        "day": timezone.localdate(rated.at),
        **_rating_json(rated.rating_at(rated.at)),
        "change": rated.change,
        **({"run": rated.run_id} if is_own else {}),
    }


def _rating_json(rating: RatingValue) -> dict[str, int]:
    return {"value": round(rating.value), "deviation": round(rating.deviation)}
