"""Giving an e-mail address, and verifying it."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.generic import View

from frontend.accounts.views.base import ActionView, PlayerRequired, can_send_mail, origin_of
from games.accounts.actions.verifying import mark_verified, request_verification
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.accounts.queries.inboxes import address_to_verify, has_verified_address
from games.errors import TooManyError
from games.infra.language import isolate


def ask_to_verify(request: HttpRequest, player: Player) -> None:
    """If there is an address to verify. Past a limit it stays unverified, and nothing fails."""
    if can_send_mail() and player.email and not has_verified_address(player):
        try:
            request_verification(request, player, origin_of(request))
        except TooManyError as refusal:
            unsent = _("No link was sent to verify your address.")
            messages.warning(request, f"{unsent} {refusal.message}")
        else:
            sent = _("A link to verify %(email)s is on its way.")
            messages.info(request, sent % {"email": isolate(player.email)})


class SendLinkView(PlayerRequired, View):
    def post(self, request: HttpRequest) -> HttpResponse:
        ask_to_verify(request, self.player)
        return redirect("change-email")


class VerifyView(ActionView):
    """It takes a tap, because mail scanners open links. Any browser will do."""

    template_name = "accounts/verify.html"
    form_class = Form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        player = visitor(self.request)
        return super().get_context_data(
            address=address_to_verify(self.kwargs["token"]),
            is_verified=player and has_verified_address(player),
            **kwargs,
        )

    def form_valid(self, form: Form) -> HttpResponse:
        address = address_to_verify(self.kwargs["token"])
        if address is None:
            return self.form_invalid(form)
        mark_verified(address)
        messages.success(
            self.request, _("%(email)s is verified.") % {"email": isolate(address.email)}
        )
        return redirect("account" if address.user == self.request.user else "home")
