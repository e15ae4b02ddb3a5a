"""No shared cache may keep an answer, unless its view says `Cache-Control: public`."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import has_vary_header

NOT_STORED = "private, no-store"
# With `no-store`, and in some browsers `no-cache`, Back would load a page anew and lose its state.
BROWSER_ONLY = "private, max-age=0"


def private_by_default(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """It must stand first, to see what every other middleware answers and the cookies they set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # An error may be one caller's own doing, as a failed `If-Match` is.
        is_public = "public" in _directives(response) and response.status_code < 400
        if not is_public or _is_personal(request, response):
            keep_private(request.path, response)
        return response

    return middleware


def repeat_while(response: HttpResponse, is_current: Callable[[], bool]) -> HttpResponse:
    """Let the server repeat a public answer unasked. `is_current` runs on the event loop."""
    vars(response)["is_current"] = is_current
    return response


def repeatable_while(response: HttpResponseBase) -> Callable[[], bool] | None:
    return vars(response).get("is_current")


def keep_private(path: str, response: HttpResponse) -> None:
    """What the view has asked of the browser's own cache stays."""
    directives = _directives(response)
    if not directives or "public" in directives:
        response["Cache-Control"] = NOT_STORED if path.startswith("/api/") else BROWSER_ONLY
    elif "private" not in directives and "no-store" not in directives:
        response["Cache-Control"] = ", ".join(["private", *directives])


def _directives(response: HttpResponse) -> list[str]:
    return response.get("Cache-Control", "").replace(",", " ").split()


def _is_personal(request: HttpRequest, response: HttpResponse) -> bool:
    """Django adds `Vary: Cookie` once the session is read, and the API sets `auth` for a token."""
    has_token = getattr(request, "auth", None) is not None
    return has_token or bool(response.cookies) or has_vary_header(response, "Cookie")
