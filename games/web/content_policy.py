"""The Content Security Policy, with the address of the site's own sockets spelled out."""

import re
from functools import lru_cache

from csp.constants import HEADER, SELF
from csp.middleware import CSPMiddleware, PolicyParts
from csp.utils import build_policy
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

# A policy has no way to write an IPv6 address.
_WRITABLE_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)


class ContentPolicyMiddleware(CSPMiddleware):
    """Safari 15 does not count a site's sockets as 'self', and without them nobody can play."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """Writing a policy takes a tenth of a quick answer's time, so the usual one is kept."""
        is_usual = super().get_policy_parts(request, response) == PolicyParts()
        if not is_usual or settings.DEBUG:
            return super().process_response(request, response)
        sockets = _sockets_of(request) if _is_page(response) else ()
        response.headers.setdefault(HEADER, _usual_policy(*sockets))
        return response

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if _is_page(response) and not report_only and (sockets := _sockets_of(request)):
            parts.update = {"connect-src": [SELF, *sockets], **(parts.update or {})}
        return parts


@lru_cache(maxsize=32)
def _usual_policy(*sockets: str) -> str:
    return build_policy(update={"connect-src": [SELF, *sockets]} if sockets else None)


def _is_page(response: HttpResponseBase) -> bool:
    return response.get("Content-Type", "").startswith("text/html")


def _sockets_of(request: HttpRequest) -> list[str]:
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if not _WRITABLE_HOST.fullmatch(host):
        return []
    # Behind a proxy that the site does not know of, a secure page looks like a plain one.
    return [f"wss://{host}"] if request.is_secure() else [f"ws://{host}", f"wss://{host}"]
