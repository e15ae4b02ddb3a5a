"""Coming back to a page after signing in, up or out, or resetting a password."""

from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

# These pages are never the destination. Each passes on the `next` that it was given.
_ON_THE_WAY = {
    *("card", "sign-in", "sign-up", "sign-out", "reset", "reset-confirm"),
    *("account_reauthenticate", "prove-by-provider"),
    *("provider-sign-in", "provider-sign-up", "openid_connect_callback"),
}


def with_next(path: str, destination: str) -> str:
    return f"{path}?{urlencode({'next': destination}, safe='/')}" if destination else path


def url_and_back(request: HttpRequest, name: str) -> str:
    """The address of the named account page, which will lead back to where the visitor is."""
    return with_next(reverse(name), destination_of(request))


def destination_of(request: HttpRequest) -> str:
    """The page of this site to end up on, or "" if there is none."""
    if request.resolver_match and request.resolver_match.view_name in _ON_THE_WAY:
        return _if_ours(request, request.POST.get("next") or request.GET.get("next", ""))
    if request.method in ("GET", "HEAD"):
        return _if_ours(request, request.get_full_path())
    # A form's address may have no page, so its answer leads back to the page that it was on.
    referrer = urlsplit(_if_ours(request, request.headers.get("Referer", "")))
    return _if_ours(request, referrer._replace(scheme="", netloc="").geturl())


def _if_ours(request: HttpRequest, url: str) -> str:
    is_ours = url_has_allowed_host_and_scheme(url, request.get_host(), request.is_secure())
    return url if is_ours else ""
