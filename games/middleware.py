import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import TypeAlias

from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views import defaults

from games.errors import BadInputError, RefusedError, StorageAwayError
from games.health import healthz
from games.metrics import metrics

GetResponse: TypeAlias = Callable[[HttpRequest], HttpResponse]

_OPERATOR_ROUTES = {"/healthz": healthz, "/metrics": metrics}
_SERVER_FAULT = "Something went wrong on the server. It has been logged."


def bare_refusal(path: str, refusal: RefusedError) -> HttpResponse:
    """A refusal that needs no template, session or database."""
    if path.startswith("/api/"):
        body = {"code": refusal.code, "message": refusal.message}
        return JsonResponse(body, status=refusal.status)
    return HttpResponse(f"{refusal.message}\n", "text/plain; charset=utf-8", status=refusal.status)


def operator_routes(get_response: GetResponse) -> GetResponse:
    """Probes come straight to a process's address, so they skip the host and HTTPS checks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _OPERATOR_ROUTES.get(request.path, get_response)(request)

    return middleware


def api_errors(get_response: GetResponse) -> GetResponse:
    """Give the API's shape to the errors that Django answers itself, with a page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code < 400 or not request.path.startswith("/api/"):
            return response
        if response.get("Content-Type") == "application/json":
            return response
        rewritten = bare_refusal(request.path, _refusal_for(HTTPStatus(response.status_code)))
        rewritten._has_been_logged = True  # type: ignore[attr-defined]
        return rewritten

    return middleware


def _refusal_for(status: HTTPStatus) -> RefusedError:
    known = {kind.status: kind.code for kind in reversed(RefusedError.__subclasses__())}
    if status == StorageAwayError.status:
        return StorageAwayError()
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        refusal = RefusedError(_SERVER_FAULT, "server_error")
    else:
        refusal = RefusedError(f"{status.description}.", known.get(status))
    refusal.status = status
    return refusal


def known_host(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            message = (
                "This site does not answer to that host name. Whoever runs it can add the name"
                " with FEWEST_PUBLIC_URL or FEWEST_ALLOWED_HOSTS."
            )
            return bare_refusal(request.path, BadInputError(message, "unknown_host"))
        return get_response(request)

    return middleware


def server_error(request: HttpRequest) -> HttpResponse:
    """The last resort, which also sees the database go away outside a view."""
    if isinstance(sys.exception(), InterfaceError | OperationalError):
        return _storage_away_page()
    return defaults.server_error(request)


def _storage_away_page() -> HttpResponse:
    # Without the request, because showing who is signed in would need the database.
    return HttpResponse(render_to_string("503.html"), status=StorageAwayError.status)


def rolling_session(get_response: GetResponse) -> GetResponse:
    """Renew the cookie's year on each day of use, without a write on every request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.now().date().isoformat()
        in_use = response.status_code < 500 and session.accessed and not session.is_empty()
        if in_use and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware


class RefusalPages:
    """Shows a refusal that a page's view let through, so that views need no try blocks."""

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, InterfaceError | OperationalError):
            return _storage_away_page()
        if not isinstance(exception, RefusedError):
            return None
        templates = [f"{exception.status}.html", "400.html"]
        page = render_to_string(templates, {"message": exception.message}, request)
        return HttpResponse(page, status=exception.status)
