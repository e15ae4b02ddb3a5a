"""The home page: today's dailies as they stand for the visitor."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.events.context import due_event_context
from frontend.recaps.context import due_recap_context
from frontend.runs.views.guides import game_templates, needs_lesson
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.dailies.actions.days import today
from games.dailies.models import TIME_TO_FINISH, Day
from games.divisions.queries import Table, table_of
from games.engine.rules import GAMES, Rules
from games.infra.clock import now_ms, to_ms
from games.runs.actions.settling import settled_open_runs, settling_cutoff
from games.runs.models import Run
from games.runs.queries.records import best_score, streak
from games.trust.queries import check_on_offer

MOST_UNFINISHED_RUNS = 4


@dataclass(frozen=True)
class Daily:
    rules: Rules
    day: Day
    offers_lesson: bool
    run: Run | None = None
    streak: int = 0
    best: int | None = None
    table: Table | None = None

    @property
    def awaits_check(self) -> bool:
        return bool(self.run and check_on_offer(self.run))

    @property
    def cover(self) -> list[str]:
        return game_templates(self.rules.name, "cover")


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    # First, because it settles overdue runs, which the dailies then show as they ended.
    unfinished = settled_open_runs(player) if player else []
    recap = due_recap_context(player) if player and request.method == "GET" else {}
    dailies = [_daily(rules, player) for rules in GAMES.values()]
    todays_runs = [daily.run for daily in dailies]
    others = [run for run in reversed(unfinished) if run not in todays_runs]
    # Yesterday's daily is about to close, so newer practice runs must not crowd it out.
    others.sort(key=lambda run: not run.counting)
    next_day_ms = min(to_ms(daily.day.ends_at) for daily in dailies) - now_ms()
    context = {
        **recap,
        **due_event_context(player),
        "dailies": dailies,
        "date": dailies[0].day.date,
        "next_day_ms": next_day_ms,
        "stale_ms": (player and _ms_until_yesterday_closes(dailies[0].day)) or next_day_ms,
        "unfinished": others[:MOST_UNFINISHED_RUNS],
    }
    return render(request, "dailies/home.html", context)


def _ms_until_yesterday_closes(day: Day) -> int:
    """Its open runs end then, and its full review is ready. Once it has closed, 0."""
    return max(0, to_ms(day.opens_at + TIME_TO_FINISH) - settling_cutoff())


def _daily(rules: Rules, player: Player | None) -> Daily:
    day, offers_lesson = today(rules.name), needs_lesson(player, rules.name)
    if player is None:
        return Daily(rules, day, offers_lesson)
    runs = player.runs.filter(game=rules.name).defer("log")
    return Daily(
        rules,
        day,
        offers_lesson,
        run=runs.filter(day=day, counting=True).first(),
        streak=streak(player, day),
        best=best_score(player, rules.name),
        table=None if player.is_guest else table_of(player, rules.name, day.date),
    )
