"""Setting a forgotten password, from a link that comes by e-mail or from an admin."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from frontend.views.accounts.base import ActionView, can_send_mail
from frontend.views.accounts.forms import NewPasswordForm, ResetRequestForm
from games.actions.passwords import change_password
from games.errors import ConflictError
from games.guessing import digest
from games.limits import Limit
from games.models import Player

RESET_REQUESTS = Limit("reset requests", most=300, seconds=3600)
REQUESTS_FOR_ONE_INBOX = Limit("reset requests for that address", most=3, seconds=900)


class ResetRequestView(ActionView, auth_views.PasswordResetView):
    template_name = "accounts/reset_request.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    form_class = ResetRequestForm
    success_url = reverse_lazy("sign-in")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_send_mail=can_send_mail(), **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        if not can_send_mail():
            raise ConflictError("This site sends no e-mail.")
        RESET_REQUESTS.spend(self.request)
        REQUESTS_FOR_ONE_INBOX.spend_for(digest(form.cleaned_data["email"].upper()))
        # The same words either way, so that nobody learns whose address it is.
        messages.success(self.request, "If an account has that address, a link is on its way.")
        self.extra_email_context = {"origin": settings.FEWEST_PUBLIC_URL}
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
