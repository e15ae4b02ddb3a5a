"""Setting a forgotten password, from a link that comes by e-mail or from an admin."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from frontend.accounts.forms import NewPasswordForm, ResetRequestForm
from frontend.accounts.returning import destination_of, url_and_back, with_next
from frontend.accounts.views.base import ActionView, can_send_mail, origin_of
from games.accounts.actions.passwords import change_password
from games.accounts.actions.resets import request_reset
from games.accounts.addresses import address_key
from games.accounts.login_limits import digest
from games.accounts.models import Player
from games.errors import ConflictError
from games.web.limits import Limit

RESET_REQUESTS = Limit(
    "reset requests",
    most=300,
    seconds=3600,
    refusal=gettext_noop("Too many reset requests from your address."),
)
REQUESTS_FOR_ONE_INBOX = Limit(
    "reset requests for that address",
    most=3,
    seconds=900,
    refusal=gettext_noop("Too many reset requests for that address."),
)


class ResetRequestView(ActionView):
    template_name = "accounts/reset_request.html"
    form_class = ResetRequestForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_send_mail=can_send_mail(), **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        if not can_send_mail():
            raise ConflictError(_("This site sends no e-mail."))
        RESET_REQUESTS.spend(self.request)
        REQUESTS_FOR_ONE_INBOX.spend_for(digest(address_key(form.cleaned_data["email"])))
        origin, destination = origin_of(self.request), destination_of(self.request)
        request_reset(form.cleaned_data["email"], origin, with_next("", destination))
        # The same words either way, so that nobody learns whose address it is.
        messages.success(self.request, _("If an account has that address, a link is on its way."))
        return redirect(url_and_back(self.request, "sign-in"))


class ResetConfirmView(ActionView, auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    form_class = NewPasswordForm  # type: ignore[assignment]
    user: Player

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if request.method == "GET" and isinstance(response, HttpResponseRedirect):
            # Django takes the secret out of the address, and the query with it.
            response["Location"] = with_next(response.url, destination_of(request))
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(account=self.user, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        change_password(self.user, form.cleaned_data["password"])
        messages.success(self.request, _("Your password is set. Sign in with it."))
        return redirect(url_and_back(self.request, "sign-in"))
