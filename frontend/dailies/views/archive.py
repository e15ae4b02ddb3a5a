import calendar
import json
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.actions.credentials import ensure_player
from games.accounts.queries.callers import visitor
from games.dailies.actions.days import closed_day
from games.dailies.models import Day
from games.dailies.queries import closed_days
from games.engine.rules import GAMES, rules_for
from games.engine.state import Phase
from games.errors import BadInputError
from games.events.queries import closed_events, with_own_runs
from games.review.actions import play_archive_day, settled_open_run_on
from games.runs.actions.settling import settle_overdue
from games.runs.limits import NEW_RUNS
from games.runs.models import Mode, Run
from games.runs.queries.archive import ended_runs
from games.web.dates import parse_date

MOST_EVENTS = 5


class Square(NamedTuple):
    """One date of the calendar, with its closed day and the visitor's result if there are any."""

    date: date
    day: Day | None
    run: Run | None


@require_safe
def month(request: HttpRequest, game: str | None = None) -> HttpResponse:
    rules = rules_for(game or next(iter(GAMES)))
    closed = closed_days(rules.name)
    first = _first_of_month(request.GET.get("month"), closed)
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    days = closed.filter(date__range=(first, last))
    events = closed_events(visitor(request)).filter(game=rules.name).select_related("league")
    context = {
        "rules": rules,
        "games": GAMES.values(),
        "month": first,
        "weeks": _weeks(first, days, _own_runs(request, days)),
        "earlier": closed.filter(date__lt=first).order_by("date").last(),
        "later": closed.filter(date__gt=last).order_by("date").first(),
        "has_days": closed.exists(),
        "events": with_own_runs(events[:MOST_EVENTS], visitor(request)),
    }
    return render(request, "dailies/archive/month.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def day(request: HttpRequest, game: str, date: str) -> HttpResponse:
    shown = closed_day(game, parse_date(date))
    if request.method == "POST":
        NEW_RUNS.spend(request)
        run = play_archive_day(ensure_player(request), game, shown.date)
        return redirect("play", run_id=run.id)
    closed = closed_days(game).order_by("date")
    context = {
        "rules": rules_for(game),
        "day": shown,
        "first_puzzle": json.dumps(shown.puzzle_set.puzzles[0]),
        "runs": _own_runs(request, closed.filter(pk=shown.pk)),
        "open_run": settled_open_run_on(visitor(request), shown.puzzle_set_id),
        "earlier": closed.filter(date__lt=shown.date).last(),
        "later": closed.filter(date__gt=shown.date).first(),
    }
    return render(request, "dailies/archive/day.html", context)


def _own_runs(request: HttpRequest, days: QuerySet[Day]) -> list[Run]:
    if player := visitor(request):
        settle_overdue(player.runs.all())
    return ended_runs(player, days)


def _first_of_month(asked: str | None, closed: QuerySet[Day]) -> date:
    if not asked:
        latest = closed.order_by("date").last()
        return (latest.date if latest else timezone.localdate()).replace(day=1)
    try:
        return parse_date(f"{asked}-01")
    except BadInputError as error:
        raise BadInputError(_("A month is written YYYY-MM.")) from error


def _weeks(first: date, days: QuerySet[Day], runs: list[Run]) -> list[list[Square | None]]:
    days_by_date = {day.date: day for day in days}
    # Later entries win: the daily itself, or else the best go from the archive.
    results = sorted(
        (run for run in runs if run.phase == Phase.FINISHED),
        key=lambda run: (run.counting, run.mode == Mode.DAILY, run.rules.merit(run.score)),
    )
    runs_by_date = {run.day.date: run for run in results if run.day}

    def square(number: int) -> Square:
        on = first.replace(day=number)
        return Square(on, days_by_date.get(on), runs_by_date.get(on))

    weeks = calendar.monthcalendar(first.year, first.month)
    return [[square(number) if number else None for number in week] for week in weeks]
