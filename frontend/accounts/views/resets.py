"""Setting a forgotten password, from a link that comes by e-mail or from an admin."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from frontend.accounts.forms import NewPasswordForm, ResetRequestForm
from frontend.accounts.views.base import ActionView, can_send_mail
from games.accounts.actions.passwords import change_password
from games.accounts.actions.resets import request_reset
from games.accounts.login_limits import digest
from games.accounts.models import Player
from games.errors import ConflictError
from games.web.limits import Limit

RESET_REQUESTS = Limit("reset requests", most=300, seconds=3600)
REQUESTS_FOR_ONE_INBOX = Limit("reset requests for that address", most=3, seconds=900)


class ResetRequestView(ActionView):
    template_name = "accounts/reset_request.html"
    form_class = ResetRequestForm
    success_url = reverse_lazy("sign-in")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_send_mail=can_send_mail(), **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        if not can_send_mail():
            raise ConflictError("This site sends no e-mail.")
        RESET_REQUESTS.spend(self.request)
        REQUESTS_FOR_ONE_INBOX.spend_for(digest(form.cleaned_data["email"].upper()))
        origin = settings.FEWEST_PUBLIC_URL or self.request.build_absolute_uri("/").rstrip("/")
        request_reset(form.cleaned_data["email"], origin)
        # The same words either way, so that nobody learns whose address it is.
        messages.success(self.request, "If an account has that address, a link is on its way.")
        return super().form_valid(form)


class ResetConfirmView(ActionView, auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    form_class = NewPasswordForm  # type: ignore[assignment]
    user: Player

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(account=self.user, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        change_password(self.user, form.cleaned_data["password"])
        messages.success(self.request, "Your password is set. Sign in with it.")
        return redirect("sign-in")
