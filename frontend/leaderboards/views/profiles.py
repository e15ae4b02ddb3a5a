"""A player's page. Its results are their ranked dailies, and no others."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.medals.shelves import shelf
from frontend.ratings.context import rating_context
from frontend.web import charts
from games.accounts.names import DEMO_PREFIX, same_name
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES, Rules, rules_for
from games.leaderboards.periods import week_of
from games.profiles.actions import settled_record
from games.profiles.queries import (
    CHARTED_DAYS,
    Result,
    latest_game,
    latest_unranked,
    profiled_player,
)
from games.recaps.queries import latest_settled_monday

__all__ = ["CHARTED_DAYS", "LISTED_RUNS", "Result", "profile", "profiled_player"]

LISTED_RUNS = 10


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = profiled_player(name, visitor(request))
    if not same_name(name, player.name):
        return redirect(reverse("profile", args=[player.name], query=request.GET))
    rules = rules_for(request.GET.get("game") or latest_game(player))
    record = settled_record(player, rules.name)
    monday = latest_settled_monday(player)
    is_own = player == visitor(request)
    context = {
        "player": player,
        "is_own": is_own,
        "joined": timezone.localdate(player.created_at).replace(day=1),
        "is_simulated": player.name.startswith(DEMO_PREFIX),
        "games": GAMES.values(),
        "rules": rules,
        "all_time": record.all_time,
        "best": record.best,
        "today": record.today,
        "streak": record.streak,
        "longest_streak": record.longest_streak,
        "days_played": len(record.played),
        "calendar": charts.calendar(record.played, record.current_day.date),
        "results": record.results[:LISTED_RUNS],
        "other_runs": latest_unranked(player, rules.name, LISTED_RUNS) if is_own else [],
        "habits": record.habits,
        "tier": record.tier,
        "recap_week": monday and week_of(monday),
        "shelf": shelf(record.medals),
        **rating_context(player, rules.name),
        **_trends(record.results, rules),
    }
    return render(request, "leaderboards/profiles/profile.html", context)


def _trends(results: list[Result], rules: Rules) -> dict[str, Any]:
    if len(results) < 2:
        return {}
    scores = {result.day.date: result.run.score for result in results}
    percentiles = {result.day.date: result.placing.percentile for result in results}
    worst, *_, best = sorted(scores.values(), key=rules.merit)
    return {
        "score_trend": charts.trend(scores, top=best, bottom=worst),
        "percentile_trend": charts.trend(percentiles, top=100, bottom=0),
    }
