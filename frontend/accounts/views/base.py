"""What the account pages share."""

from typing import Any

from django.conf import settings
from django.contrib.auth.mixins import UserPassesTestMixin
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from frontend.accounts.forms import ConfirmForm
from games.accounts.actions.passwords import confirm_password
from games.accounts.models import Player
from games.accounts.proofs import has_recent_proof
from games.accounts.queries.callers import visitor
from games.errors import NotAllowedError, RefusedError

_FIELD_OF_CODE = {
    "bad_name": "name",
    "name_taken": "name",
    "bad_password": "password",
    "bad_invitation": "invitation",
    "invitation_needed": "invitation",
    "wrong_password": "current_password",
}


def can_send_mail() -> bool:
    return bool(settings.EMAIL_URL)


def origin_of(request: HttpRequest) -> str:
    """What a mailed link starts with."""
    return settings.FEWEST_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


class PlayerRequired(UserPassesTestMixin):
    """Sends to the sign-in page anyone who has no account, or with `guests_too` no cookie."""

    guests_too = False
    cards_too = False
    """An account that signs in by card is otherwise sent to choose a password first."""
    request: HttpRequest

    @property
    def player(self) -> Player:
        assert isinstance(self.request.user, Player)
        return self.request.user

    def test_func(self) -> bool:
        if not self.request.user.is_authenticated:
            return False
        if self.player.is_guest:
            return self.guests_too
        return self.cards_too or not self.player.signs_in_by_card

    def handle_no_permission(self) -> HttpResponseRedirect:
        if self.request.user.is_authenticated and self.player.signs_in_by_card:
            return HttpResponseRedirect(reverse("take-over"))
        return redirect_to_login(self.request.get_full_path())

    def confirm_password(self, form: Form) -> None:
        """Check a `ConfirmForm`. An account with no password needs a recent proof instead."""
        if self.player.has_usable_password():
            confirm_password(self.request, self.player, form.cleaned_data["current_password"])
        elif not has_recent_proof(self.request):
            raise NotAllowedError(
                _("Confirm that it is you, then send this again."), "proof_needed"
            )


class ActionView(FormView[Form]):
    """A form whose action may refuse. The refusal is shown by its field, with the input kept."""

    success_url = reverse_lazy("account")

    @method_decorator([never_cache, sensitive_post_parameters()])
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return super().dispatch(request, *args, **kwargs)

    def get_form(self, form_class: type[Form] | None = None) -> Form:
        form, player = super().get_form(form_class), visitor(self.request)
        if isinstance(form, ConfirmForm) and player and not player.has_usable_password():
            del form.fields["current_password"]
            form.needs_proof = not has_recent_proof(self.request)
        return form

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        if not form.is_valid():
            return self.form_invalid(form)
        try:
            return self.form_valid(form)
        except RefusedError as refusal:
            field = _FIELD_OF_CODE.get(refusal.code)
            form.add_error(field if field in form.fields else None, refusal.message)
            return self.form_invalid(form)
