from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from frontend.leaderboards.links import Links
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES
from games.errors import NotFoundError
from games.infra.clock import now_ms, to_ms
from games.leaderboards import paging
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.periods import Span
from games.leaderboards.queries.leaderboards import PAGE_SIZE, Leaderboard, Page
from games.leaderboards.scoring import DAYS_COUNTED
from games.runs.models import Run

MOST_MATCHES = 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect("leaderboard", game=next(iter(GAMES)), board="today")


@require_safe
def leaderboard(request: HttpRequest, game: str, board: str) -> HttpResponse:
    return render_leaderboard(request, settled_leaderboard(game, board, may_lag=True))


def render_leaderboard(request: HttpRequest, board: Leaderboard, **context: Any) -> HttpResponse:
    query, player = request.GET.dict(), visitor(request)
    limit = paging.page_size(query)
    try:
        page = paging.read_page(board, query)
    except NotFoundError as error:
        if matches := board.rows_beginning(query["around"], MOST_MATCHES):
            page, context["lists_matches"] = Page(matches, False, False), True
            context["most_matches"] = len(matches) == MOST_MATCHES and MOST_MATCHES
        else:
            page, context["not_found"] = board.page_after(None, limit), error.message
    links = Links(board)
    is_open = board.day is not None and not board.day.closed
    is_today = board.day is not None and board.day.date == links.today
    shows_top = not page.has_previous and limit == PAGE_SIZE and paging.asks_for_top(query)
    context |= {
        "board": board,
        "links": links,
        "page": page,
        "count": board.count(),
        "own_row": board.row_of(player) if player else None,
        "sought": query.get("around", ""),
        "days_counted": DAYS_COUNTED.get(board.period.span),
        "replays": _public_runs(board, page),
        "is_open": is_open,
        "is_live": is_open and shows_top and board.league is None and not _is_void(board),
        "ends_in_ms": to_ms(board.day.ends_at) - now_ms() if board.day and is_today else None,
        **paging.neighbours(page, links.permanent, limit),
    }
    return render(request, "leaderboards/leaderboard.html", context)


def _is_void(board: Leaderboard) -> bool:
    return board.day is not None and board.day.is_void


def _public_runs(board: Leaderboard, page: Page) -> set[str | None]:
    """Those of the page's runs that anyone may replay."""
    run_ids = {row.run for row in page.rows}
    if board.period.span is Span.BEST:
        runs = Run.objects.filter(pk__in=run_ids, puzzle_set__public_at__lte=timezone.now())
        return set(runs.values_list("pk", flat=True))
    return run_ids if board.day and board.day.closed else set()
