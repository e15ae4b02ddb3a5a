"""Signing up, in and out."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import LogoutView, RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.accounts.forms import SignInForm, sign_up_form_class
from frontend.accounts.views.addresses import ask_to_verify
from frontend.accounts.views.base import ActionView
from games.accounts.actions.passwords import authenticate
from games.accounts.actions.players import sign_up
from games.accounts.actions.signing_in import sign_in
from games.accounts.limits import NEW_PLAYERS
from games.accounts.models import Player
from games.accounts.proofs import PASSWORD, record_proof
from games.accounts.queries.callers import visitor
from games.infra.language import isolate
from games.providers.queries import provider_names
from games.site.models import SignUp
from games.site.queries import site_settings


def _guest_run_count(request: HttpRequest) -> int:
    player = visitor(request)
    return player.runs.count() if player and player.is_guest else 0


class EntranceView(RedirectURLMixin, ActionView):
    """Ends with the visitor signed in, and back at `next` if that is a page of this site."""

    next_page = "home"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            next=self.get_redirect_url(),
            guest_runs=_guest_run_count(self.request),
            providers=provider_names(),
            **kwargs,
        )

    def enter(self, player: Player, *, leave_runs: bool = True) -> HttpResponse:
        sign_in(self.request, player, leave_runs=leave_runs)
        return redirect(self.get_success_url())


class SignUpView(EntranceView):
    template_name = "accounts/sign_up.html"
    proof: dict[str, Any] = {"method": PASSWORD}

    def get_form_class(self) -> type[forms.Form]:
        return sign_up_form_class()

    def get_form(self, form_class: type[forms.Form] | None = None) -> forms.Form:
        form = super().get_form(form_class)
        if site_settings().sign_up == SignUp.INVITATION:
            form.order_fields(["invitation"])
        else:
            del form.fields["invitation"]
        return form

    def get_initial(self) -> dict[str, Any]:
        return {"invitation": self.request.GET.get("invitation", "")}

    def form_valid(self, form: forms.Form) -> HttpResponse:
        NEW_PLAYERS.spend(self.request)
        player = self.make_account(form.cleaned_data)
        welcome = _("Welcome, %(player)s. Your account is ready.")
        messages.success(self.request, welcome % {"player": isolate(player.name)})
        response = self.enter(player)
        record_proof(self.request, player, **self.proof)
        ask_to_verify(self.request, player)
        return response

    def make_account(self, given: dict[str, Any]) -> Player:
        return sign_up(**given, caller=visitor(self.request))


class SignInView(EntranceView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_form(self, form_class: type[forms.Form] | None = None) -> forms.Form:
        form = super().get_form(form_class)
        if _guest_run_count(self.request):
            form.fields["leave_runs"] = forms.BooleanField(
                label=_("That was someone else: add nothing"), required=False
            )
        return form

    def form_valid(self, form: forms.Form) -> HttpResponse:
        given = form.cleaned_data
        player = authenticate(self.request, given["name"], given["password"])
        response = self.enter(player, leave_runs=given.get("leave_runs", False))
        record_proof(self.request, player, PASSWORD)
        return response


class SignOutView(LogoutView):
    """Asks first when it is reached by a link, which is how "Not you?" gets here."""

    http_method_names = ["get", "head", "post", "options"]
    template_name = "accounts/sign_out.html"
    next_page = "home"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if visitor(request) is None:
            return redirect("sign-in")
        return super().get(request, *args, guest_runs=_guest_run_count(request), **kwargs)
