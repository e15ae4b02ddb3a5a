"""What the pages of factors share."""

from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.auth.views import RedirectURLMixin, redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.accounts.returning import with_next
from frontend.accounts.views.base import ActionView, PlayerRequired
from games.accounts.models import Player
from games.accounts.proofs import has_recent_proof
from games.errors import RefusedError
from games.factors.actions.changes import give_first_recovery_codes, remove_factor
from games.factors.actions.showing import note_shown
from games.factors.queries import needs_factor, require_factor_if_guarded
from games.staff.rights import has_only_provider


def challenge_response(request: HttpRequest, options: dict[str, Any]) -> JsonResponse:
    """With a new CSRF token, since the browser may have signed in elsewhere after the page came."""
    return JsonResponse({"options": options, "csrf_token": get_token(request)})


def go_on(player: Player, destination: str) -> HttpResponse:
    """After a factor has been shown. Staff who have no recovery codes are first given some."""
    if give_first_recovery_codes(player):
        return redirect(with_next(reverse("recovery-codes"), destination))
    return redirect(destination)


def ask_for_password(request: HttpRequest, player: Player, destination: str) -> HttpResponse:
    """For staff, on whom an outside provider's word is not enough."""
    if player.has_usable_password():
        return redirect_to_login(destination, "account_reauthenticate")
    messages.info(request, _("Staff need a password of their own. Choose one first."))
    return redirect_to_login(destination, "change-password")


class FactorView(PlayerRequired, RedirectURLMixin, ActionView):
    """An account's form that leads on to `next`, or else to the list of its factors."""

    next_page = "factors"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)


class ChangeView(FactorView):
    """Needs a recent proof, which must be a factor once the account is guarded by one."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.test_func():
            require_factor_if_guarded(self.player)
            if needs_factor(self.player) and has_only_provider(self.player):
                return ask_for_password(request, self.player, request.get_full_path())
            if not has_recent_proof(request):
                return redirect_to_login(request.get_full_path(), "account_reauthenticate")
        return super().dispatch(request, *args, **kwargs)

    def added(self, factor: Authenticator, message: str) -> HttpResponse:
        note_shown(self.request, self.player, factor)
        messages.success(self.request, message)
        return go_on(self.player, self.get_success_url())

    def remove(self, factor_id: int, message: str) -> HttpResponse:
        try:
            remove_factor(self.player, factor_id)
        except RefusedError as refusal:
            messages.error(self.request, refusal.message)
        else:
            messages.success(self.request, message)
        return redirect("factors")
