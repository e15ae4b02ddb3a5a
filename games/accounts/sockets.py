"""Knowing a socket's caller as HTTP would. Channels checks neither origin nor sign-out itself."""

import asyncio
from datetime import datetime
from importlib import import_module
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

from allauth.account.authentication import get_authentication_records
from django.conf import settings
from django.contrib.auth import get_user
from django.core.cache import cache
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.queries.callers import bearer_token, credential_of, renewal_key
from games.errors import RefusedError
from games.web.sockets.base import Close, Socket

_KNOWN_SESSION = "fewest.session_key"
_EXPIRY = "fewest.token_expires_at"
# The time of day can step, so a long wait is taken in parts.
_LONGEST_SLEEP_SECONDS = 60


class Caller(NamedTuple):
    player: Player
    credential: str


class CallerSocket(Socket):
    """A socket that calls `identify` before it accepts. It closes when its token expires."""

    _expiring: asyncio.Task[None] | None = None

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        await super().accept(*args, **kwargs)
        if expires_at := cast(datetime | None, self.scope.get(_EXPIRY)):
            self._expires_at = expires_at
            self._expiring = asyncio.create_task(self._close_at_expiry())

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._expiring:
                self._expiring.cancel()

    def _refusal(self, frame: bytes) -> Close | None:
        if self._expiring and self._seconds_left() <= 0:
            return Close.SIGNED_OUT
        return super()._refusal(frame)

    async def _close_at_expiry(self) -> None:
        while (seconds := self._seconds_left()) > 0:  # noqa: ASYNC110 (It waits for a time.)
            await asyncio.sleep(min(seconds, _LONGEST_SLEEP_SECONDS))
        await self.close(Close.SIGNED_OUT)

    def _seconds_left(self) -> float:
        return (self._expires_at - timezone.now()).total_seconds()


def identify(scope: Any) -> Caller | None:
    """A known caller takes a run or keeps a seat, so a read-only token counts as nobody."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    try:
        token = bearer_token(headers.get("authorization", ""))
    except RefusedError:
        return None
    if token:
        scope[_EXPIRY] = token.expires_at
        return Caller(token.player, credential_of(token))
    if not _is_own_origin(headers.get("origin", ""), headers.get("host", "")):
        return None
    if known := scope.get(_KNOWN_SESSION):
        # Only a socket that is already open follows its session to a new key.
        return _by_session(scope, known) or _by_session(scope, cache.get(renewal_key(known)))
    cookies = parse_cookie(headers.get("cookie", ""))
    return _by_session(scope, cookies.get(settings.SESSION_COOKIE_NAME))


def _by_session(scope: Any, session_key: str | None) -> Caller | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    player = get_user(request)
    if not isinstance(player, Player):
        return None
    player.proofs = get_authentication_records(request, player)
    scope[_KNOWN_SESSION] = session_key
    return Caller(player, credential_of(request.session))


def _is_own_origin(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        origin_host = urlsplit(origin).netloc
    except ValueError:
        return False
    return origin_host == host and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
