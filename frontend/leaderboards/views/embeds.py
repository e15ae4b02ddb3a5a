"""Boards for other sites to frame. They never look at the caller, so they need no cookie."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from frontend.leaderboards.embedding import ROLLING, THEMES, Options
from games.accounts.models import Player
from games.dailies.actions.days import today
from games.errors import RefusedError
from games.infra.clock import now_ms, to_ms
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.queries.leaderboards import Row
from games.leagues.embedding import embedded_league
from games.leagues.models import League
from games.site.queries import site_settings

View: TypeAlias = Callable[..., HttpResponseBase]

REFRESH_MS = 30_000
KEPT_SECONDS = 10


def _framed(view: View) -> View:
    """Any page may frame it, and its refusals too, or the frame would show the browser's error."""

    @require_safe
    @xframe_options_exempt
    @csp_replace({"frame-ancestors": None, "form-action": ["'none'"]})
    @wraps(view)
    def framed(request: HttpRequest, **route: str) -> HttpResponseBase:
        try:
            return view(request, **route)
        except RefusedError as refusal:
            theme = request.GET.get("theme")
            context = {
                "theme": theme if theme in THEMES else "auto",
                "message": refusal.message,
            }
            return _page("refused.html", context, refusal.status)

    return framed


@_framed
def embed(request: HttpRequest, game: str, board: str) -> HttpResponse:
    context = _board_context(request, game, board)
    response = _page("board.html", context)
    seconds = min(KEPT_SECONDS, context["refresh_ms"] // 1000)
    patch_cache_control(response, public=True, max_age=seconds)
    return response


@_framed
def league_embed(request: HttpRequest, embed_key: str, game: str, board: str) -> HttpResponse:
    """No shared cache keeps it, so that a revoked key stops at once."""
    return _page("board.html", _board_context(request, game, board, embedded_league(embed_key)))


def _board_context(
    request: HttpRequest, game: str, slug: str, league: League | None = None
) -> dict[str, Any]:
    options, current = Options.read(request.GET.dict()), today(game)
    slug = ROLLING[slug](current.date).slug if slug in ROLLING else slug
    board = settled_leaderboard(game, slug, league, may_lag=True)
    rows = board.page_after(None, options.limit).rows
    if league:
        address = reverse("league-leaderboard", args=[league.pk, game, slug])
    else:
        address = reverse("leaderboard", args=[game, slug])
    return {
        "board": board,
        "lines": _without_private(rows) if league else [(row.rank, row) for row in rows],
        "count": board.count(),
        "address": address,
        "is_running": board.period.first <= current.date <= board.period.last,
        "theme": options.theme,
        "refresh_ms": max(0, min(REFRESH_MS, to_ms(current.ends_at) - now_ms())),
    }


def _without_private(rows: list[Row]) -> list[tuple[int, Row | None]]:
    """A private player shows only as a place, which keeps the ranks those of the league."""
    players = Player.objects.filter(pk__in=[row.place.player_id for row in rows], is_private=False)
    public = set(players.values_list("pk", flat=True))
    return [(row.rank, row if row.place.player_id in public else None) for row in rows]


def _page(template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    # Without the request, so that no template can reach the session or make a CSRF cookie.
    common = {"site_settings": site_settings(), "refresh_ms": REFRESH_MS}
    page = render_to_string(f"leaderboards/embeds/{template}", common | context)
    return HttpResponse(page, status=status)
