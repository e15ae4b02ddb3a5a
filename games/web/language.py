"""Which language an answer is in: the one in the cookie, or else the browser's."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, parse_cookie
from django.utils import translation
from django.utils.cache import patch_vary_headers

View: TypeAlias = Callable[..., HttpResponseBase]

# Ends a cookie that only repeats a player's choice. Django reads "de-x-player" as a kind of "de".
COPIED = "-x-player"


def is_offered(language: str | None) -> bool:
    return any(language == code for code, _ in settings.LANGUAGES)


def language_of_scope(scope: Any) -> str:
    """For a socket, or a request that is refused before Django reads it."""
    headers = {name: value.decode("latin-1") for name, value in scope.get("headers", ())}
    return _negotiated(headers.get(b"accept-language", ""), headers.get(b"cookie", ""))


def asked_language(request: HttpRequest) -> str:
    """The language that `?lang=` names. Empty if the site lacks it."""
    asked = request.GET.get("lang", "")[:20].replace("_", "-").lower()
    try:
        return translation.get_supported_language_variant(asked)
    except LookupError:
        return ""


def browsers_language(request: HttpRequest) -> str:
    return _negotiated(request.headers.get("Accept-Language", ""))


def readers_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Django's LocaleMiddleware would also split the API's shared answers, which hold no words."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # The admin's own text is English, and Django's parts of it should match.
        is_admin = request.path.startswith("/admin/")
        language = "en" if is_admin else translation.get_language_from_request(request)
        with translation.override(language):
            response = get_response(request)
            if "public" not in response.get("Cache-Control", "") or response.status_code >= 400:
                _declare_language(response)
            elif not _is_made_for_sharing(request):
                # Its words may have followed the cookie, so no shared cache may keep it.
                patch_vary_headers(response, ["Cookie"])
        return response

    return middleware


def same_for_everyone(view: View) -> View:
    """For an answer without words that a shared cache may keep. No account is looked up for it."""

    @wraps(view)
    def in_english(request: HttpRequest, **route: Any) -> HttpResponseBase:
        with translation.override("en"):
            return view(request, **route)

    vars(in_english)["is_same_for_everyone"] = True
    return in_english


def shared_by_language(view: View) -> View:
    """For words that a shared cache may keep, once for each language.

    They follow `?lang=`, or else the browser. A cache cannot tell whose cookie holds a choice.
    """

    @same_for_everyone
    @wraps(view)
    def translated(request: HttpRequest, **route: Any) -> HttpResponseBase:
        with translation.override(asked_language(request) or browsers_language(request)):
            response = view(request, **route)
            _declare_language(response)
        return response

    return translated


def keep_choice(response: HttpResponseBase, language: str, *, copied: bool = False) -> None:
    """With no language, the browser's own is used again. A player's choice is `copied`."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language + COPIED if language and copied else language,
        max_age=settings.SESSION_COOKIE_AGE if language else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _is_made_for_sharing(request: HttpRequest) -> bool:
    view = request.resolver_match and request.resolver_match.func
    return request.path.startswith("/api/") or hasattr(view, "is_same_for_everyone")


def _negotiated(accept_language: str, cookies: str = "") -> str:
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"], request.COOKIES = accept_language, parse_cookie(cookies)
    return translation.get_language_from_request(request)


def _declare_language(response: HttpResponseBase) -> None:
    response.headers.setdefault("Content-Language", str(translation.get_language()))
    patch_vary_headers(response, ["Accept-Language"])
