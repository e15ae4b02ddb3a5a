"""Knowing a socket's caller as HTTP would. Channels checks neither origin nor sign-out itself."""

from importlib import import_module
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.cache import cache
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from games.accounts.models import Player
from games.accounts.queries.callers import bearer_token, credential_of, renewal_key
from games.errors import RefusedError

_KNOWN_SESSION = "fewest.session_key"


class Caller(NamedTuple):
    player: Player
    credential: str


def identify(scope: Any) -> Caller | None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    try:
        token = bearer_token(headers.get("authorization", ""))
    except RefusedError:
        return None
    if token:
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
