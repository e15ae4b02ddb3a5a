"""The one cookie that tells that two dailies were begun in the same browser. It is random."""

from contextlib import suppress
from uuid import UUID, uuid4

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.web.middleware import GetResponse

COOKIE = "browser"
_TO_SET = "fewest.browser"


def browser_of(request: HttpRequest) -> UUID | None:
    """The browser's id, which the response then sets or renews. None if the site holds no runs."""
    if not settings.FEWEST_HOLD_SUSPECT_RUNS:
        return None
    browser = uuid4()
    with suppress(KeyError, ValueError):
        browser = UUID(request.COOKIES[COOKIE])
    request.META[_TO_SET] = browser.hex
    return browser


def browser_cookie(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if value := request.META.get(_TO_SET):
            response.set_cookie(
                COOKIE,
                value,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
