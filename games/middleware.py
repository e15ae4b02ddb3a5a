from collections.abc import Callable
from typing import TypeAlias

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from games.errors import RefusedError, StorageAwayError

GetResponse: TypeAlias = Callable[[HttpRequest], HttpResponse]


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
            # Without the request, because showing who is signed in would need the database.
            return HttpResponse(render_to_string("503.html"), status=StorageAwayError.status)
        if not isinstance(exception, RefusedError):
            return None
        templates = [f"{exception.status}.html", "400.html"]
        page = render_to_string(templates, {"message": exception.message}, request)
        return HttpResponse(page, status=exception.status)
