"""What search engines may read. A page is closed to them unless it is named here."""

from datetime import date

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.dailies.queries import closed_days
from games.engine.rules import GAMES
from games.site.models import PageKind

MOST_DAYS_A_GAME = 365
_KEPT_SECONDS = 60 * 60
# These fetch one link that somebody has posted, to show its title and picture.
_LINK_PREVIEWERS = ("Twitterbot", "facebookexternalhit", "LinkedInBot", "Discordbot", "TelegramBot")


@require_safe
@cache_control(public=True, max_age=_KEPT_SECONDS)
def robots(request: HttpRequest) -> HttpResponse:
    context = {
        "pages": [*_pages(), reverse("sitemap")],
        "beginnings": [
            *(f"{reverse('archive-game', args=[game])}/" for game in GAMES),
            settings.STATIC_URL,
            "/feeds/",  # Some feed readers obey this file too.
            "/logo/",
            reverse("site-preview"),
        ],
        "previewers": _LINK_PREVIEWERS,
        "origin": _origin(request),
    }
    return render(request, "site/robots.txt", context, "text/plain; charset=utf-8")


@require_safe
@cache_control(public=True, max_age=_KEPT_SECONDS)
def sitemap(request: HttpRequest) -> HttpResponse:
    days = [reverse("archive-day", args=[game, on]) for game in GAMES for on in _latest_days(game)]
    context = {"paths": [*_pages(), *days], "origin": _origin(request)}
    return render(request, "site/sitemap.xml", context, "application/xml")


def _pages() -> list[str]:
    """None of them is about a player, so a search engine keeps no name that is later withdrawn."""
    names = ["home", "how-to-play", "api-docs", *(f"page-{kind}" for kind in PageKind)]
    return [*map(reverse, names), *(reverse("archive-game", args=[game]) for game in GAMES)]


def _latest_days(game: str) -> list[date]:
    days = closed_days(game).order_by("-date")
    return list(days.values_list("date", flat=True)[:MOST_DAYS_A_GAME])


def _origin(request: HttpRequest) -> str:
    return settings.FEWEST_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
