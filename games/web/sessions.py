"""Browsers' sessions: Django's own, in the database, lasting a year from their last use."""

from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.infra.prepared import Prepared, Slot
from games.web.middleware import GetResponse

session_renewed = Signal()
"""`request`: its session has a new key, or is in use for the first time today."""


@Prepared
def _live_session(key: Slot, now: Slot) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data")


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _live_session.first(self.session_key, timezone.now())
        # Django's own way also drops a key that leads nowhere.
        return self.decode(*found) if found else super().load()

    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can hold a NUL character, which makes a PostgreSQL query fail.
        return key is not None and key.isascii() and key.isalnum()


def rolling_session(get_response: GetResponse) -> GetResponse:
    """Renew the cookie's year on each day of use, without a write on every request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        if response.status_code >= 500 or not session.accessed or session.is_empty():
            return response
        today = timezone.localdate().isoformat()
        is_new = session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if is_new or session.get("renewed") != today:
            session["renewed"] = today
            session_renewed.send(SessionStore, request=request)
        return response

    return middleware
