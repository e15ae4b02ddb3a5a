"""Which requests a script on another site may make. django-cors-headers writes the headers."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly

View = TypeVar("View", bound=Callable[..., Any])

_PREFIXES = ("/api/", "/feeds/")  # So that a page's address is not resolved a second time.
_ADMIT_STRANGERS = {AllowAny, IsAuthenticatedOrReadOnly}


def public_read(view: View) -> View:
    """Open a plain view to other sites. An API view needs no mark: its permissions say it."""
    vars(view)["is_public_read"] = True
    return view


def asks_for_public_read(request: HttpRequest) -> bool:
    """Whether it is a public read, or the preflight of one."""
    method = request.method
    if method == "OPTIONS":
        method = request.headers.get("Access-Control-Request-Method")
    return is_public_read(method, request.path_info)


def is_public_read(method: str | None, path: str) -> bool:
    """Whether it is a GET or HEAD that needs no credentials, of anything but a page."""
    return method in ("GET", "HEAD") and path.startswith(_PREFIXES) and _admits_strangers(path)


@lru_cache(maxsize=256)
def _admits_strangers(path: str) -> bool:
    try:
        view = resolve(path).func
    except Resolver404:
        return False
    if api_view := getattr(view, "cls", None):
        return hasattr(api_view, "get") and set(api_view.permission_classes) <= _ADMIT_STRANGERS
    return getattr(view, "is_public_read", False)
