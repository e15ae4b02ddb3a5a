"""Whole pages, kept in each process for visitors who have no session and so all see the same."""

import secrets
from collections.abc import Callable, Hashable
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers
from django.utils.html import escape
from django.utils.translation import get_language

from frontend.site.views.announcement import is_due
from games.site.queries import site_settings

_MOST_PAGES = 128
_GAP = secrets.token_hex(16)

kept_pages: dict[Hashable, tuple[object, list[str]]] = {}
"""By address and language: what the page showed, and its text, split at its gaps."""


def is_stranger(request: HttpRequest) -> bool:
    cookies = request.COOKIES
    return not (settings.SESSION_COOKIE_NAME in cookies or CookieStorage.cookie_name in cookies)


def render_for_strangers(
    request: HttpRequest,
    template: str,
    context: Callable[[], dict[str, Any]],
    shows: object,
    **fresh: object,
) -> HttpResponse:
    """Render the page, unless it is kept already and `shows` the same as then.

    `shows` must change whenever the page should. The site's settings are allowed for already.
    The values in `fresh`, and a CSRF token, are filled in each time. The template only prints them.
    """
    key = (request.build_absolute_uri(), get_language())
    # The settings are replaced, not changed, and the kept object's id cannot be taken by another.
    shows = (shows, id(site := site_settings()), site, is_due(request))
    shown, pieces = kept_pages.get(key, (None, []))
    if shown != shows or settings.DEBUG:
        gaps = {name: f"{_GAP}{name}{_GAP}" for name in (*fresh, "csrf_token")}
        pieces = render_to_string(template, context() | gaps, request).split(_GAP)
        if len(kept_pages) >= _MOST_PAGES:
            kept_pages.clear()
        kept_pages[key] = (shows, pieces)
    filled, names = pieces.copy(), pieces[1::2]
    values = {name: escape(value) for name, value in fresh.items()}
    if "csrf_token" in names:
        values["csrf_token"] = escape(get_token(request))
    filled[1::2] = [values[name] for name in names]
    response = HttpResponse("".join(filled))
    patch_vary_headers(response, ["Cookie"])
    return response
