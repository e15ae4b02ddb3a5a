"""A player's page. Its results are their ranked dailies, and no others."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.medals.shelves import shelf
from frontend.ratings.context import rating_context
from frontend.web import charts
from games.accounts.models import Player
from games.accounts.names import DEMO_PREFIX, same_name
from games.accounts.queries.callers import visitor
from games.accounts.queries.names import player_named
from games.dailies.actions.days import today
from games.dailies.models import Day
from games.divisions.actions.turning import turn_weeks
from games.divisions.queries import tier_of
from games.engine.rules import GAMES, Rules, rules_for
from games.errors import NotFoundError
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.periods import ALL_TIME, BEST, week_of
from games.leaderboards.queries.leaderboards import Placing
from games.leaderboards.queries.placings import day_placings
from games.medals.queries import medals_of
from games.recaps.queries import latest_settled_monday
from games.runs.actions.settling import settle_overdue
from games.runs.models import Mode, Run
from games.runs.queries.records import days_played, longest_streak, streak
from games.training.queries import habits_of

CHARTED_DAYS = 30
LISTED_RUNS = 10


class Result(NamedTuple):
    run: Run
    day: Day
    placing: Placing


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = profiled_player(name, visitor(request))
    if not same_name(name, player.name):
        return redirect(reverse("profile", args=[player.name], query=request.GET))
    rules = rules_for(request.GET.get("game") or _latest_game(player))
    settle_overdue(player.runs.all())
    all_time = settled_leaderboard(rules.name, ALL_TIME.slug, may_lag=True).row_of(player)
    current, played = today(rules.name), days_played(player, rules.name)
    results = _latest_results(player, rules.name)
    turn_weeks(rules.name)
    monday = latest_settled_monday(player)
    is_own = player == visitor(request)
    context = {
        "player": player,
        "is_own": is_own,
        "is_simulated": player.name.startswith(DEMO_PREFIX),
        "games": GAMES.values(),
        "rules": rules,
        "all_time": all_time,
        "best": settled_leaderboard(rules.name, BEST.slug, may_lag=True).row_of(player),
        "today": next((result for result in results if result.day == current), None),
        "streak": streak(player, current),
        "longest_streak": longest_streak(player, rules.name),
        "days_played": len(played),
        "calendar": charts.calendar(played, current.date),
        "results": results[:LISTED_RUNS],
        "other_runs": _unranked_runs(player, rules.name) if is_own else [],
        "habits": [habit for habit in habits_of(player, rules) if habit.times],
        "tier": tier_of(player, rules.name),
        "recap_week": monday and week_of(monday),
        "shelf": shelf(medals_of(player, rules)),
        **rating_context(player, rules.name),
        **_trends(results, rules),
    }
    return render(request, "leaderboards/profiles/profile.html", context)


def profiled_player(name: str, viewer: Player | None = None) -> Player:
    player = player_named(name)
    if player is None or player.is_banned or not player.is_visible_to(viewer):
        raise NotFoundError("Nobody has that name. They may have changed it.")
    return player


def _latest_game(player: Player) -> str:
    runs = player.runs.rankable().filter(game__in=GAMES).order_by("-begins_at")
    return runs.values_list("game", flat=True).first() or next(iter(GAMES))


def _latest_results(player: Player, game: str) -> list[Result]:
    runs = player.runs.rankable().filter(game=game).select_related("day").defer("log")
    by_day = {run.day: run for run in runs.order_by("-day__date")[:CHARTED_DAYS] if run.day}
    placings = day_placings(player, game, [day.date for day in by_day])
    return [
        Result(run, day, placings[day.date]) for day, run in by_day.items() if day.date in placings
    ]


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


def _unranked_runs(player: Player, game: str) -> list[Run]:
    ended = player.runs.filter(game=game, number__gt=0).exclude(ended_at=None)
    runs = ended.exclude(pk__in=player.runs.rankable()).exclude(mode=Mode.TEST)
    return list(runs.select_related("day").defer("log").order_by("-ended_at")[:LISTED_RUNS])
