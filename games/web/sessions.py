"""Browsers' sessions: Django's own, in the database, lasting a year from their last use."""

from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.web.middleware import GetResponse


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can hold a NUL character, which makes a PostgreSQL query fail.
        return key is not None and key.isascii() and key.isalnum()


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
