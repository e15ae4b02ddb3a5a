"""The admin's page of figures, and its downloads."""

from datetime import date
from functools import partial
from typing import Any, get_args

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.engine.rules import GAMES
from games.figures.actions import current_census
from games.figures.counting import LONGEST_PERIOD, RETURNS_AFTER, Ending
from games.figures.plots import percent, shares, stacked
from games.figures.queries import Period, Table
from games.staff.base import page, route
from games.staff.site import staff_site
from games.web.spreadsheets import Extension, table_response

PERIODS = (7, 30, 90, LONGEST_PERIOD)
USUAL_PERIOD = 90  # Any shorter has no new players whose 30th day is over.
_NEEDS = "games.view_census"


def figures(request: HttpRequest) -> HttpResponse:
    census, days = current_census(), _days_in(request)
    shown = _sections(Period(census, days)) if census.as_of else {}
    zone = timezone.get_default_timezone_name()
    context = {"census": census, "periods": PERIODS, "days": days, "zone": zone, **shown}
    return page(request, "figures/figures", "Figures", **context)


def download(request: HttpRequest, table: str, extension: Extension) -> HttpResponse:
    census = current_census()
    if census.as_of is None:
        return redirect("admin:figures")
    period = Period(census, _days_in(request))
    if (found := period.tables().get(table)) is None:
        raise Http404("There is no such table.")
    rows = [
        [label.isoformat() if isinstance(label, date) else label, *row]
        for label, row in found.rows.items()
    ]
    return table_response(f"{table}-{period.first}-to-{period.last}", extension, found.header, rows)


def _days_in(request: HttpRequest) -> int:
    return next((days for days in PERIODS if str(days) == request.GET.get("days")), USUAL_PERIOD)


def _sections(period: Period) -> dict[str, Any]:
    tables = period.tables()
    players = tables["players"].column("players")
    return {
        "period": period,
        "players": {
            **_section(tables, "players", "returning", "new"),
            "today": players[-1],
            "yesterday": players[-2],
            "most": max(count or 0 for count in players),
        },
        "returns": {
            "name": "returns",
            "table": tables["returns"],
            "after": [_return_after(days, tables["returns"]) for days in RETURNS_AFTER],
        },
        "endings": [
            {"rules": rules, **_section(tables, f"endings-{game}", *map(str, reversed(Ending)))}
            for game, rules in GAMES.items()
        ],
        "findings": _section(tables, "findings", "confirm", "hold"),
        "checks": _section(tables, "checks", "passed", "failed"),
        "verdicts": period.verdicts(),
    }


def _section(tables: dict[str, Table], name: str, *series: str) -> dict[str, Any]:
    table = tables[name]
    return {
        "name": name,
        "table": table,
        "plot": stacked(table, *series),
        "totals": {column: table.total(column) for column in table.header[1:]},
        "plotted": sum(map(table.total, series)),
    }


def _return_after(days: int, table: Table) -> dict[str, Any]:
    column = f"back_after_{days}"
    pairs = zip(table.column("new"), table.column(column), strict=True)
    new, back = sum(new or 0 for new, back in pairs if back is not None), table.total(column)
    share = percent(back, new) if new else None
    plot = shares(table, column, "new")
    return {"days": days, "new": new, "back": back, "share": share, "plot": plot}


staff_site.extra_urls += [
    route("figures/", figures, "figures", _NEEDS),
    *(
        route(
            f"figures/<slug:table>.{extension}",
            partial(download, extension=extension),
            f"figures-{extension}",
            _NEEDS,
        )
        for extension in get_args(Extension)
    ),
]
