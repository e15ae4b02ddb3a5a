from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.leaderboards.lines import Line
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.divisions.actions.turning import settled_table
from games.divisions.queries import tier_of
from games.divisions.tiers import TIERS
from games.engine.rules import GAMES, rules_for
from games.leaderboards.periods import week_of
from games.leaderboards.queries.leaderboards import Leaderboard
from games.recaps.queries import latest_settled_monday
from games.runs.models import Run, Verdict
from games.trust.queries import check_on_offer


@require_safe
@never_cache
def division(request: HttpRequest, game: str) -> HttpResponse:
    """The visitor's division of this week, or how to get one."""
    rules, player, today = rules_for(game), visitor(request), timezone.localdate()
    table = settled_table(player, game) if player else None
    monday = latest_settled_monday(player) if player else None
    context = {
        "rules": rules,
        "games": GAMES.values(),
        "board": Leaderboard(rules, week_of(today)),
        "days_left": 7 - today.weekday(),
        "tiers": TIERS,
        "tier": table.tier if table else tier_of(player, game) if player else TIERS[0],
        "table": table,
        "held": _run_to_confirm(player, game) if player else None,
        "lines": table and [Line(e.row, e is table.own, zone=e.zone) for e in table.members],
        "recap_week": monday and week_of(monday),
    }
    return render(request, "divisions/division.html", context)


def _run_to_confirm(player: Player, game: str) -> Run | None:
    latest = player.runs.filter(game=game, verdict=Verdict.HELD).order_by("begins_at").last()
    return latest if latest and check_on_offer(latest) else None
