"""Turns whatever goes wrong in a request into a refusal that its caller can read."""

import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import TypeAlias

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.core.exceptions import DisallowedHost
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import defaults

from games.errors import (
    BadInputError,
    ChangedError,
    RefusedError,
    StorageAwayError,
    TooManyError,
    UnknownCallerError,
)
from games.web.caching import keep_private

GetResponse: TypeAlias = Callable[[HttpRequest], HttpResponse]

REFUSAL = "fewest.refusal"
"""Where an ASGI scope holds the reason why a form was turned into a request for its page."""


def json_refusal(refusal: RefusedError) -> JsonResponse:
    return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)


def bare_refusal(path: str, refusal: RefusedError) -> HttpResponse:
    """A refusal that needs no template, session, database or middleware."""
    response = HttpResponse(f"{refusal.message}\n", "text/plain; charset=utf-8", refusal.status)
    if path.startswith("/api/"):
        response = json_refusal(refusal)
    keep_private(path, response)
    return response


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
        refusal = RefusedError(
            _("Something went wrong on the server. It has been logged."), "server_error"
        )
    else:
        refusal = RefusedError(_description(status), known.get(status))
    refusal.status = status
    return refusal


def _description(status: HTTPStatus) -> str:
    descriptions = {
        HTTPStatus.BAD_REQUEST: _("Bad request syntax or unsupported method."),
        HTTPStatus.FORBIDDEN: _("You are not allowed to do that."),
        HTTPStatus.NOT_FOUND: _("Nothing matches the given URI."),
        HTTPStatus.METHOD_NOT_ALLOWED: _("Specified method is invalid for this resource."),
    }
    return descriptions.get(status, f"{status.description}.")


def known_host(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            message = _(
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


class RefusalPages:
    """Shows a refusal that a page's view let through, so that views need no try blocks."""

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := getattr(request, "scope", {}).get(REFUSAL):
            messages.error(request, refusal.message)
        response = self.get_response(request)
        if refusal and response.status_code == 200:
            response.status_code = refusal.status
        if response.status_code == 405 and not request.path.startswith("/api/"):
            message = _("This address belongs to a button, and has no page of its own.")
            response.content = render_to_string("400.html", {"message": message}, request)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, InterfaceError | OperationalError):
            return _storage_away_page()
        if isinstance(exception, IntegrityError) and _caller_is_gone(request):
            exception = UnknownCallerError(
                _("This player has just been merged or deleted elsewhere.")
            )
        if not isinstance(exception, RefusedError):
            return None
        if isinstance(exception, ChangedError) and (address := form_page(request)):
            messages.error(request, exception.message)
            return HttpResponseRedirect(address)
        templates = [f"{exception.status}.html", "400.html"]
        page = render_to_string(templates, {"message": exception.message}, request)
        response = HttpResponse(page, status=exception.status)
        if isinstance(exception, TooManyError):
            response["Retry-After"] = exception.retry_after
        return response


def form_page(request: HttpRequest) -> str:
    """The page that a form was sent from, if it is one of this site's."""
    if request.method != "POST":
        return ""
    # A late form is sent from a page of its own, and so names the page where it began.
    address = request.POST.get("form_page") or request.headers.get("Referer", "")
    return address if url_has_allowed_host_and_scheme(address, request.get_host()) else ""


def _caller_is_gone(request: HttpRequest) -> bool:
    user = request.user
    return user.is_authenticated and not get_user_model().objects.filter(pk=user.pk).exists()
