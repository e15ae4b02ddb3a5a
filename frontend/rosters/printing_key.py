"""The cookie from which this browser's cards get their codes. See games/rosters/codes.py."""

import re
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from frontend.leagues.access import View
from games.rosters.codes import new_secret

_COOKIE = "printing_key"


def with_printing_key(view: View) -> View:
    """Every page that leads to making cards sets the cookie, which lasts until the browser closes.

    So it is there before the form is sent, and never among the cookies that are stored with a
    form's answer.
    """

    @wraps(view)
    def keyed(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if re.fullmatch("[0-9a-f]{32}", request.COOKIES.get(_COOKIE, "")):
            return view(request, *args, **kwargs)
        key = request.COOKIES[_COOKIE] = new_secret()
        response = view(request, *args, **kwargs)
        response.set_cookie(
            _COOKIE,
            key,
            path=reverse("leagues"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    return keyed


def printing_key(request: HttpRequest) -> str:
    """Each account in a browser has a key of its own."""
    return f"{request.COOKIES[_COOKIE]} {request.user.pk}"
