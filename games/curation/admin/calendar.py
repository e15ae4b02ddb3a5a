"""One game's month."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Avg, Count
from django.http import HttpRequest, HttpResponse

from games.dailies.actions.days import today
from games.dailies.models import Day
from games.engine.rules import GAMES, Rules, rules_for
from games.errors import BadInputError
from games.runs.models import Run
from games.staff.base import page
from games.web.dates import parse_date

_YEARS = range(1900, 9000)


class Turnout(NamedTuple):
    players: int = 0
    average: float | None = None


class Cell(NamedTuple):
    date: date
    day: Day | None
    turnout: Turnout


def chosen_rules(request: HttpRequest) -> Rules:
    return rules_for(request.GET.get("game") or next(iter(GAMES)))


def turnouts(days: list[Day]) -> dict[int, Turnout]:
    ranked = Run.objects.ranked().filter(day__in=days).values_list("day")
    rows = ranked.annotate(Count("pk"), Avg("score"))
    return {day_id: Turnout(players, average) for day_id, players, average in rows}


def month_page(request: HttpRequest) -> HttpResponse:
    rules = chosen_rules(request)
    current = today(rules.name).date
    month = parse_date(f"{request.GET.get('month') or f'{current:%Y-%m}'}-01")
    if month.year not in _YEARS:
        raise BadInputError("That month is too far away.")
    dates = list(Calendar().itermonthdates(month.year, month.month))
    stored = Day.objects.filter(game=rules.name, date__range=(dates[0], dates[-1]))
    days = {
        day.date: day for day in stored.select_related("puzzle_set").defer("puzzle_set__puzzles")
    }
    by_day = turnouts(list(days.values()))
    cells = [
        Cell(on, day, by_day.get(day.pk, Turnout()) if day else Turnout())
        for on in dates
        for day in [days.get(on)]
    ]
    return page(
        request,
        "curation/calendar",
        "Calendar",
        rules=rules,
        games=GAMES.values(),
        cells=cells,
        today=current,
        month=month,
        previous=month - timedelta(days=1),
        next=month + timedelta(days=31),
    )
