"""Showing that it is still you, before a change that a passer-by must not make."""

from typing import Any

from allauth.account.views import ReauthenticateView
from django.forms import Form
from django.http import HttpResponse

from frontend.accounts.forms import ConfirmForm
from frontend.accounts.views.base import ActionView, PlayerRequired
from games.accounts.actions.passwords import confirm_password
from games.providers.queries import ways_of


class ProveView(PlayerRequired, ActionView, ReauthenticateView):  # type: ignore[misc]
    template_name = "accounts/prove.html"

    def get_form(self, form_class: type[Form] | None = None) -> Form:
        return ConfirmForm(self.request.POST if self.request.method == "POST" else None)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        linked = [way for way in ways_of(self.player) if way.link and way.is_offered]
        return super().get_context_data(next=self.get_next_url(), linked=linked, **kwargs)

    def get_success_url(self) -> str:
        return str(self.get_next_url() or self.success_url)

    def form_valid(self, form: Form) -> HttpResponse:
        confirm_password(self.request, self.player, form.cleaned_data["current_password"])
        return super().form_valid(form)
