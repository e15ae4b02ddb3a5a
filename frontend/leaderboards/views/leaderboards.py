from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language, ngettext
from django.views.decorators.http import require_safe

from frontend.leaderboards.embedding import snippet_of
from frontend.leaderboards.lines import Line
from frontend.leaderboards.links import Links
from frontend.web.visitor_pages import is_stranger, render_for_strangers
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES
from games.errors import NotFoundError
from games.infra.clock import now_ms, to_ms
from games.infra.language import number
from games.leaderboards import paging
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.periods import Span
from games.leaderboards.queries.leaderboards import PAGE_SIZE, Leaderboard, Page, Row
from games.leaderboards.scoring import DAYS_COUNTED
from games.runs.models import Run

MOST_MATCHES = 20

_TEMPLATE = "leaderboards/leaderboard.html"


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect("leaderboard", game=next(iter(GAMES)), board="today")


@require_safe
def leaderboard(request: HttpRequest, game: str, board: str) -> HttpResponse:
    return render_leaderboard(request, settled_leaderboard(game, board, may_lag=True))


def render_leaderboard(request: HttpRequest, board: Leaderboard, **context: Any) -> HttpResponse:
    links = Links(board)
    context |= standings_context(request, board, links.permanent)
    is_today = board.day is not None and board.day.date == links.today
    is_public_top = context["shows_top"] and board.league is None
    may_embed = board.league is None or context.get("is_owner", False)
    fresh: dict[str, object] = {"players": _players(context["count"])}
    if board.day and is_today:
        fresh["ends_in_ms"] = to_ms(board.day.ends_at) - now_ms()

    def whole_context() -> dict[str, Any]:
        return context | {
            "links": links,
            "is_today": is_today,
            "feed_query": _feed_query(),
            "may_embed": may_embed,
            "snippet": snippet_of(request, board, links.today) if may_embed else None,
            "days_counted": DAYS_COUNTED.get(board.period.span),
            "is_live": context["is_open"] and is_public_top and not _is_void(board),
        }

    if not is_stranger(request) or request.GET:
        return render(request, _TEMPLATE, whole_context() | fresh)
    state = (board.period, links.today, context["is_open"], _is_void(board))
    shows = (state, context["lines"], context["next"])
    return render_for_strangers(request, _TEMPLATE, whole_context, shows=shows, **fresh)


def standings_context(request: HttpRequest, board: Leaderboard, address: str) -> dict[str, Any]:
    """For `leaderboards/_standings.html`. Its further pages are at `address`."""
    query, player = request.GET.dict(), visitor(request)
    limit = paging.page_size(query)
    context: dict[str, Any] = {}
    try:
        page = paging.read_page(board, query)
    except NotFoundError as error:
        if matches := board.rows_beginning(query["around"], MOST_MATCHES):
            page, context["lists_matches"] = Page(matches, False, False), True
            context["most_matches"] = len(matches) == MOST_MATCHES and MOST_MATCHES
        else:
            page, context["not_found"] = board.page_after(None, limit), error.message
    own_row, replays = _own_row(board, page, player) if player else None, _public_runs(board, page)
    own_name = own_row and own_row.name
    return context | {
        "board": board,
        "page": page,
        "lines": [
            Line(row, row.name == own_name, row.place.player_id == page.centre, row.run in replays)
            for row in page.rows
        ],
        "count": page.out_of or board.count(),
        "own_row": own_row,
        "is_listed": player is not None and board.lists(player),
        "sought": query.get("around", ""),
        "is_open": board.contest is not None and not board.contest.closed,
        "shows_top": not page.has_previous and limit == PAGE_SIZE and paging.asks_for_top(query),
        **paging.neighbours(page, address, limit),
    }


def _own_row(board: Leaderboard, page: Page, player: Player) -> Row | None:
    on_page = next((row for row in page.rows if row.place.player_id == player.pk), None)
    return on_page or board.row_of(player)


def _players(count: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", count) % {"count": number(count)}


def _feed_query() -> str:
    """A feed is never told the reader's choice of language, unless its address holds it."""
    return "" if get_language() == settings.LANGUAGE_CODE else f"?lang={get_language()}"


def _is_void(board: Leaderboard) -> bool:
    return board.day is not None and board.day.is_void


def _public_runs(board: Leaderboard, page: Page) -> set[str | None]:
    """Those of the page's runs that its readers may replay."""
    run_ids = {row.run for row in page.rows}
    if board.period.span is Span.BEST:
        runs = Run.objects.filter(pk__in=run_ids, puzzle_set__public_at__lte=timezone.now())
        return set(runs.values_list("pk", flat=True))
    return run_ids if board.contest and board.contest.closed else set()
