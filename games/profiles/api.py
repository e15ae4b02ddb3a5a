from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.accounts.names import DEMO_PREFIX
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES, rules_for
from games.leaderboards.paging import MAX_PAGE_SIZE
from games.leaderboards.periods import month_of
from games.leaderboards.queries.leaderboards import PAGE_SIZE
from games.profiles import shapes
from games.profiles.actions import settled_record
from games.profiles.queries import listed_runs, profiled_player, rating_history, run_placings
from games.ratings.queries import rating_of
from games.runs.actions.settling import settle_overdue
from games.runs.queries.runs import RUN_ID
from games.web.api.base import GameField, PrivateView, Shape, answers


class PageQuery(Shape):
    limit = serializers.IntegerField(
        min_value=1,
        default=PAGE_SIZE,
        help_text=f"{PAGE_SIZE} unless given, {MAX_PAGE_SIZE} at most.",
    )

    def validate_limit(self, limit: int) -> int:
        return min(limit, MAX_PAGE_SIZE)


class RunsQuery(PageQuery):
    game = GameField(required=False, help_text="Without it, every game.")
    after = serializers.RegexField(rf"^{RUN_ID.pattern}$", required=False, help_text="A run's id.")


class RatingsQuery(PageQuery):
    before = serializers.IntegerField(min_value=1, required=False, help_text="A rating's number.")


class AboutPlayerView(PrivateView):
    """Anyone may ask, but a private player exists only for their leagues."""

    permission_classes = ()


class ProfileView(AboutPlayerView):
    @extend_schema(operation_id="get_player", responses=answers({200: shapes.Profile}, 404))
    def get(self, request: Request, name: str) -> Response:
        """What the player's profile shows, for every game. It is 404 where the profile is."""
        viewer = visitor(request)
        player = profiled_player(name, viewer)
        games = {
            game: shapes.record_json(
                settled_record(player, game), rating_of(player.pk, game), player == viewer
            )
            for game in GAMES
        }
        return Response(
            {
                "name": player.name,
                "private": player.is_private,
                "simulated": player.name.startswith(DEMO_PREFIX),
                "since": month_of(timezone.localdate(player.created_at)).slug,
                "games": games,
            }
        )


class PlayerRunsView(AboutPlayerView):
    @extend_schema(
        operation_id="list_player_runs",
        parameters=[RunsQuery],
        responses=answers({200: shapes.ListedRuns}, 400, 404),
    )
    def get(self, request: Request, name: str) -> Response:
        """The player's ranked dailies, newest first. They alone also get their other ended runs."""
        viewer = visitor(request)
        player, query = profiled_player(name, viewer), RunsQuery.read(request.query_params)
        settle_overdue(player.runs.all())
        limit = query["limit"]
        found = listed_runs(player, viewer, query.get("game"), query.get("after"), limit + 1)
        page = found[:limit]
        placings = run_placings(player, page)
        results = [shapes.run_json(run, placings.get(run), player == viewer) for run in page]
        following = _with_query(request, "after", page[-1].pk) if found[limit:] else None
        return Response({"results": results, "next": following})


class PlayerRatingsView(AboutPlayerView):
    @extend_schema(
        operation_id="list_player_ratings",
        parameters=[RatingsQuery],
        responses=answers({200: shapes.PastRatings}, 400, 404),
    )
    def get(self, request: Request, name: str, game: str) -> Response:
        """The player's rating after each rated run of a game, newest first."""
        viewer = visitor(request)
        player, query = profiled_player(name, viewer), RatingsQuery.read(request.query_params)
        page = rating_history(player, rules_for(game).name, query.get("before"), query["limit"])
        results = [shapes.past_rating_json(*each, player == viewer) for each in page]
        lowest = page[-1][0] if page else 1
        following = _with_query(request, "before", str(lowest)) if lowest > 1 else None
        return Response({"results": results, "next": following})


def _with_query(request: Request, name: str, value: str) -> str:
    return replace_query_param(request.build_absolute_uri(), name, value)


urlpatterns = [
    path("players/<str:name>", ProfileView.as_view()),
    path("players/<str:name>/runs", PlayerRunsView.as_view()),
    path("players/<str:name>/ratings/<str:game>", PlayerRatingsView.as_view()),
]
