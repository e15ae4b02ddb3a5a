"""The Content Security Policy, with the address of the site's own sockets spelled out."""

import re

from csp.constants import SELF
from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

# A policy has no way to write an IPv6 address.
_WRITABLE_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)


class ContentPolicyMiddleware(CSPMiddleware):
    """Safari 15 does not count a site's sockets as 'self', and without them nobody can play."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not report_only and (sockets := _sockets_of(request)):
            parts.update = {"connect-src": [SELF, *sockets], **(parts.update or {})}
        return parts


def _sockets_of(request: HttpRequest) -> list[str]:
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if not _WRITABLE_HOST.fullmatch(host):
        return []
    # Behind a proxy that the site does not know of, a secure page looks like a plain one.
    return [f"wss://{host}"] if request.is_secure() else [f"ws://{host}", f"wss://{host}"]
