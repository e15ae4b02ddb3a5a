"""What happens when a provider has said who someone is."""

import time
from enum import StrEnum
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.accounts.returning import with_next
from games.accounts.actions.signing_in import sign_in
from games.accounts.proofs import PROVIDER, record_proof
from games.accounts.queries.callers import visitor
from games.errors import NotAllowedError
from games.infra.language import isolate
from games.providers.actions import link
from games.providers.queries import Identity, name_of, owner_of

SECONDS_TO_PICK_A_NAME = 15 * 60
_NEWCOMER = "newcomer"


class Purpose(StrEnum):
    SIGN_IN = "sign_in"
    LINK = "link"
    PROVE = "prove"


class Newcomer(NamedTuple):
    """Someone whom a provider knows, and who has yet to pick a name. Their session holds this."""

    identity: Identity
    choices: dict[str, Any]
    """What they had filled in on the page where they began."""

    def keep(self, request: HttpRequest) -> None:
        request.session[_NEWCOMER] = [*self, time.time()]

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        if _NEWCOMER not in request.session:
            return None
        identity, choices, arrived = request.session[_NEWCOMER]
        is_fresh = time.time() - arrived < SECONDS_TO_PICK_A_NAME
        return cls(Identity(*identity), choices) if is_fresh else None


def arrive(request: HttpRequest, identity: Identity, state: dict[str, Any]) -> HttpResponse:
    luggage = state.get("data") or {}
    if state["process"] == Purpose.SIGN_IN:
        return _sign_in(request, identity, luggage)
    player, named = visitor(request), {"provider": isolate(name_of(identity.provider))}
    if player is None:
        raise NotAllowedError(_("You were signed out meanwhile."))
    if state["process"] == Purpose.LINK:
        link(player, identity)
        messages.success(request, _("You can now sign in with %(provider)s.") % named)
        return redirect("providers")
    if owner_of(identity) != player:
        raise NotAllowedError(
            _("That is not the %(provider)s sign-in that is linked to this account.") % named
        )
    signed_in_at = state["auth_time"]  # Not every provider tells.
    if signed_in_at and time.time() - signed_in_at > settings.ACCOUNT_REAUTHENTICATION_TIMEOUT:
        raise NotAllowedError(
            _("%(provider)s did not ask who you are. Sign out there, and try again.") % named
        )
    record_proof(request, player, PROVIDER, reauthenticated=True)
    return HttpResponseRedirect(luggage["next"] or reverse("account"))


def _sign_in(request: HttpRequest, identity: Identity, choices: dict[str, Any]) -> HttpResponse:
    player = owner_of(identity)
    if player is None:
        Newcomer(identity, choices).keep(request)
        return redirect(with_next(reverse("provider-sign-up"), choices["next"]))
    sign_in(request, player, leave_runs=choices["leave_runs"])
    record_proof(request, player, PROVIDER)
    return HttpResponseRedirect(choices["next"] or reverse("home"))
