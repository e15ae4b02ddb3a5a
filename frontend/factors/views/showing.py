"""Showing a factor: to sign in, to confirm that it is you, or to open the admin."""

from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.auth.views import RedirectURLMixin
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.generic import View

from frontend.accounts.returning import with_next
from frontend.accounts.views.base import PlayerRequired
from frontend.factors.forms import CodeForm
from frontend.factors.views.base import FactorView, ask_for_password, challenge_response, go_on
from games.accounts.limits import SIGN_INS
from games.accounts.models import Player
from games.errors import RefusedError
from games.factors.actions.codes import spend_code
from games.factors.actions.showing import note_shown, note_used, sign_in_by_passkey
from games.factors.passkeys import challenge_to_show, shown_passkey
from games.factors.queries import (
    APP,
    RECOVERY_CODES,
    factors_of,
    has_fresh_factor,
    is_guarded,
    needs_factor,
)
from games.staff.rights import has_only_provider


@method_decorator(never_cache, name="dispatch")
class PasskeyButtonView(RedirectURLMixin, View):
    """Serves a button on another page, to which a refusal goes back."""

    def owner(self) -> Player | None:
        """Whose passkey it must be, if that is known."""
        raise NotImplementedError

    def page(self) -> str:
        """The name of the button's page."""
        raise NotImplementedError

    def accept(self, passkey: Authenticator) -> None:
        raise NotImplementedError

    def get(self, request: HttpRequest) -> HttpResponse:
        if "challenge" not in request.GET:
            return self._back()
        SIGN_INS.spend(request)  # A stranger's challenge is kept in a new session.
        return challenge_response(request, challenge_to_show(self.owner()))

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            SIGN_INS.spend(request)
            passkey = shown_passkey(self.owner(), request.POST.get("credential", ""))
            self.accept(passkey)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
            return self._back()
        return go_on(passkey.user, self.get_success_url())

    def _back(self) -> HttpResponse:
        return redirect(with_next(reverse(self.page()), self.get_redirect_url()))


class PasskeySignInView(PasskeyButtonView):
    next_page = "home"

    def owner(self) -> None:
        return None

    def page(self) -> str:
        return "sign-in"

    def accept(self, passkey: Authenticator) -> None:
        leave_runs = bool(self.request.POST.get("leave_runs"))
        sign_in_by_passkey(self.request, passkey, leave_runs=leave_runs)


class ShowPasskeyView(PlayerRequired, PasskeyButtonView):
    next_page = "account"

    def owner(self) -> Player:
        return self.player

    def page(self) -> str:
        return "second-factor" if is_guarded(self.player) else "account_reauthenticate"

    def accept(self, passkey: Authenticator) -> None:
        note_used(passkey)
        note_shown(self.request, self.player, passkey)


class SecondFactorView(FactorView):
    """Asks for whatever this browser still lacks, and then goes on to `next`."""

    template_name = "factors/second_factor.html"
    form_class = CodeForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        player, destination = self.player, self.get_success_url()
        if is_guarded(player):
            if not has_fresh_factor(player):
                return super().get(request, *args, **kwargs)
        elif player.is_staff and has_only_provider(player):
            return ask_for_password(request, player, request.get_full_path())
        elif needs_factor(player):
            return render(request, "factors/first_factor.html", {"next": destination})
        return redirect(destination)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            has_app=factors_of(self.player, APP).exists(),
            has_codes=factors_of(self.player, APP, RECOVERY_CODES).exists(),
            **kwargs,
        )

    def form_valid(self, form: Form) -> HttpResponse:
        factor = spend_code(self.player, form.cleaned_data["one_time_password"])
        note_used(factor)
        note_shown(self.request, self.player, factor)
        if factor.type == RECOVERY_CODES:
            left = len(factor.wrap().get_unused_codes())
            used = ngettext(
                "That recovery code is now used up, which leaves %(count)s.",
                "That recovery code is now used up, which leaves %(count)s.",
                left,
            ) % {"count": left}
            advice = _("You can make new ones on your account's Security page.")
            messages.warning(self.request, f"{used} {advice}")
        return go_on(self.player, self.get_success_url())
