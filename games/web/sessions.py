"""Browsers' sessions: Django's own, in the database, lasting a year from their last use."""

from django.conf import settings
from django.contrib.sessions.backends import db
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.web.middleware import GetResponse

session_renewed = Signal()
"""`request`: its session has a new key, or is in use for the first time today."""


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can hold a NUL character, which makes a PostgreSQL query fail.
        return key is not None and key.isascii() and key.isalnum()


def rolling_session(get_response: GetResponse) -> GetResponse:
    """Renew the cookie's year on each day of use, without a write on every request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.localdate().isoformat()
        in_use = response.status_code < 500 and session.accessed and not session.is_empty()
        is_new = session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if in_use and (is_new or session.get("renewed") != today):
            session["renewed"] = today
            session_renewed.send(SessionStore, request=request)
        return response

    return middleware
