"""The home page: today's dailies as they stand for the visitor."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.events.context import due_event_context
from frontend.recaps.context import due_recap_context
from frontend.runs.views.guides import game_templates, needs_lesson
from frontend.web.visitor_pages import is_stranger, render_for_strangers
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.dailies.actions.days import today
from games.dailies.models import TIME_TO_FINISH, Day
from games.dailies.queries import opened_set
from games.divisions.queries import division_rank
from games.engine.rules import GAMES, Rules
from games.infra.clock import now_ms, to_ms
from games.runs.actions.settling import settled_open_runs, settling_cutoff
from games.runs.models import Run
from games.runs.queries.records import best_score, streak
from games.runs.queries.runs import counting_run_of
from games.trust.queries import check_on_offer

MOST_UNFINISHED_RUNS = 4

_TEMPLATE = "dailies/home.html"


@dataclass(frozen=True)
class Daily:
    rules: Rules
    day: Day
    offers_lesson: bool
    run: Run | None = None
    streak: int = 0
    best: int | None = None
    division_rank: int | None = None

    @property
    def title(self) -> str:
        return opened_set(self.day).title

    @property
    def awaits_check(self) -> bool:
        return bool(self.run and check_on_offer(self.run))

    @property
    def cover(self) -> tuple[str, ...]:
        return tuple(game_templates(self.rules.name, "cover"))


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if is_stranger(request):
        # It holds no rank, so a second's delay harms nobody. A day begins on a whole second.
        second = now_ms() // 1000
        return render_for_strangers(request, _TEMPLATE, lambda: _context(request), shows=second)
    return render(request, _TEMPLATE, _context(request))


def _context(request: HttpRequest) -> dict[str, Any]:
    player = visitor(request)
    # First, because it settles overdue runs, which the dailies then show as they ended.
    unfinished = settled_open_runs(player) if player else []
    recap = due_recap_context(player) if player and request.method == "GET" else {}
    dailies = [_daily(today(game), player) for game in GAMES]
    todays_runs = [daily.run for daily in dailies]
    others = [run for run in reversed(unfinished) if run not in todays_runs]
    # Yesterday's daily is about to close, so newer practice runs must not crowd it out.
    others.sort(key=lambda run: not run.counting)
    next_day_ms = min(to_ms(daily.day.ends_at) for daily in dailies) - now_ms()
    return {
        **recap,
        **due_event_context(player),
        "dailies": dailies,
        "date": dailies[0].day.date,
        "next_day_ms": next_day_ms,
        "stale_ms": (player and _ms_until_yesterday_closes(dailies[0].day)) or next_day_ms,
        "unfinished": others[:MOST_UNFINISHED_RUNS],
    }


def _ms_until_yesterday_closes(day: Day) -> int:
    """Its open runs end then, and its full review is ready. Once it has closed, 0."""
    return max(0, to_ms(day.opens_at + TIME_TO_FINISH) - settling_cutoff())


def _daily(day: Day, player: Player | None) -> Daily:
    rules = day.rules
    if player is None:
        return Daily(rules, day, needs_lesson(None, rules.name))
    run, best = counting_run_of(player, day), best_score(player, rules.name)
    return Daily(
        rules,
        day,
        offers_lesson=not run and best is None and needs_lesson(player, rules.name),
        run=run,
        streak=streak(player, day),
        best=best,
        division_rank=None if player.is_guest else division_rank(player, rules.name, day.date),
    )
