"""Signing in through a provider, and picking a name the first time."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from frontend.accounts.returning import destination_of, url_and_back
from frontend.accounts.views.sessions import SignUpView
from frontend.providers.arrivals import Newcomer, Purpose
from frontend.providers.trips import set_out
from games.accounts.actions.players import MAX_INVITATION_LENGTH
from games.accounts.models import Player
from games.accounts.proofs import PROVIDER
from games.accounts.queries.callers import visitor
from games.providers.actions import sign_up_through
from games.providers.queries import may_have_account, name_of


@never_cache
@require_POST
@sensitive_post_parameters()
def begin(request: HttpRequest, provider_id: str) -> HttpResponse:
    given = request.POST
    page = "sign-up" if given.get("page") == "sign-up" else "sign-in"
    choices = {
        "next": destination_of(request),
        "invitation": given.get("invitation", "")[:MAX_INVITATION_LENGTH],
        "leave_runs": "leave_runs" in given,
    }
    query = urlencode({key: choices[key] for key in ("next", "invitation") if choices[key]})
    began_at = f"{reverse(page)}?{query}" if query else reverse(page)
    return set_out(request, provider_id, Purpose.SIGN_IN, began_at, **choices)


class PickNameView(SignUpView):
    template_name = "providers/pick_name.html"
    proof = {"method": PROVIDER, "reauthenticated": True}
    newcomer: Newcomer

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if newcomer := Newcomer.of(request):
            self.newcomer = newcomer
            return super().dispatch(request, *args, **kwargs)
        player = visitor(request)
        if player and not player.is_guest:
            return redirect("account")
        messages.error(request, _("That sign-in is too old to finish. Begin it again."))
        return redirect(url_and_back(request, "sign-in"))

    def get_initial(self) -> dict[str, Any]:
        identity, choices = self.newcomer
        return {"email": identity.email, "invitation": choices["invitation"]}

    def get_form(self, form_class: type[Form] | None = None) -> Form:
        form = super().get_form(form_class)
        del form.fields["password"]
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        identity = self.newcomer.identity
        return super().get_context_data(
            provider_name=name_of(identity.provider),
            leaves_runs=self.newcomer.choices["leave_runs"],
            may_have_account=may_have_account(identity),
            **kwargs,
        )

    def make_account(self, given: dict[str, Any]) -> Player:
        caller = None if self.newcomer.choices["leave_runs"] else visitor(self.request)
        return sign_up_through(self.newcomer.identity, **given, caller=caller)
