"""Making, listing and revoking API tokens."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_noop, pgettext
from django.views.generic import View

from frontend.accounts.forms import TokenForm
from frontend.accounts.views.base import ActionView, PlayerRequired
from games.accounts.actions.credentials import issue_token, revoke_token
from games.web.limits import Limit

NEW_TOKENS = Limit(
    "new tokens", most=30, seconds=3600, refusal=gettext_noop("Too many new tokens.")
)
LISTED = 50
_NEW_SECRET = "new_token"
"""Where the session holds a secret until the next page has shown it."""


class TokensView(PlayerRequired, ActionView):
    template_name = "accounts/tokens.html"
    form_class = TokenForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tokens = self.player.tokens.order_by("-pk")
        return super().get_context_data(
            tokens=tokens[:LISTED],
            unlisted=tokens[LISTED:].count(),
            now=timezone.now(),
            secret=self.request.session.pop(_NEW_SECRET, None),
            **kwargs,
        )

    def form_valid(self, form: Form) -> HttpResponse:
        self.confirm_password(form)  # A token outlives the session that made it.
        NEW_TOKENS.spend_for(str(self.player.pk))
        given = form.cleaned_data
        self.request.session[_NEW_SECRET] = issue_token(
            self.player, given["label"], read_only=given["read_only"], lasts=given["lasts"]
        )
        return redirect("tokens")


class RevokeView(PlayerRequired, View):
    def post(self, request: HttpRequest, token_id: int | None = None) -> HttpResponse:
        """Revoke one of the player's tokens, or without an id all of them."""
        tokens = self.player.tokens.all()
        for token in tokens if token_id is None else tokens.filter(pk=token_id):
            revoke_token(token)
        messages.success(request, pgettext("one or all API tokens", "Revoked."))
        return redirect("tokens")
