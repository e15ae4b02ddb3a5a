"""The way to a provider and back. allauth speaks OpenID Connect, and `arrivals` acts on it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.openid_connect.views import callback
from django.contrib import messages
from django.core.exceptions import ImproperlyConfigured
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from requests import RequestException

from frontend.providers.arrivals import Purpose, arrive
from games.accounts.limits import SIGN_INS
from games.accounts.queries.callers import visitor
from games.errors import RefusedError
from games.infra.language import isolate
from games.infra.threads import leave_pool
from games.providers.queries import name_of, provider_names

logger = logging.getLogger(__name__)

_BEGAN_AT = "provider_trip_began_at"
# allauth takes the shape of an answer for granted, and calls too long an id a fault of the set-up.
_MALFORMED = (LookupError, ValueError, TypeError, AttributeError, ImproperlyConfigured)


class Answered(Exception):  # noqa: N818
    """Carries an identity, and the trip's state, out of allauth's view."""


def set_out(
    request: HttpRequest, provider_id: str, purpose: Purpose, began_at: str, **luggage: Any
) -> HttpResponse:
    """Send the browser to the provider. If anything fails, it ends on the page `began_at`."""
    request.session[_BEGAN_AT] = began_at
    # Whoever is at the keyboard must sign in anew, even if the provider remembers someone.
    asked = {} if purpose == Purpose.SIGN_IN else {"max_age": "0"}
    with _talking_to(request, provider_id):
        provider = get_adapter().get_provider(request, provider_id)
        address = provider.redirect(request, purpose, data=luggage, auth_params=asked).url
    # Browsers hold a form's redirects to the CSP's form-action, and a provider may redirect on to
    # hosts that nobody can list. A refresh is no part of the form.
    context = {"name": provider.name, "address": address}
    response = render(request, "providers/leaving.html", context)
    response["Refresh"] = f"0; url={address}"
    return response


@never_cache
@require_GET
def come_back(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        with _talking_to(request, provider_id):
            turned_back: HttpResponse = callback(request, provider_id)
        return turned_back
    except Answered as answer:
        identity, state = answer.args
    try:
        return arrive(request, identity, state)
    except RefusedError as refusal:
        raise turn_back(request, refusal.message) from refusal


def turn_back(request: HttpRequest, message: str) -> ImmediateHttpResponse:
    """To be raised. It leads to the page where the trip began, which shows the message."""
    messages.error(request, message)
    player = visitor(request)
    usual = "account" if player and not player.is_guest else "sign-in"
    return ImmediateHttpResponse(redirect(request.session.get(_BEGAN_AT, usual)))


def failure(request: HttpRequest, provider_id: str, cause: object) -> ImmediateHttpResponse:
    """The cause is for the host, who alone can mend it."""
    logger.warning("Signing in through %s failed: %.300r", provider_id, cause)
    named = {"provider": isolate(name_of(provider_id))}
    if isinstance(cause, RequestException):
        return turn_back(
            request, _("%(provider)s could not be reached. Try again in a moment.") % named
        )
    message = _(
        "%(provider)s did not sign you in. If it happens again, tell an admin of this site."
    )
    return turn_back(request, message % named)


@contextmanager
def _talking_to(request: HttpRequest, provider_id: str) -> Iterator[None]:
    if provider_id not in provider_names():
        raise Http404
    SIGN_INS.spend(request)
    leave_pool()
    try:
        yield
    except (RequestException, *_MALFORMED) as error:
        raise failure(request, provider_id, error) from error
