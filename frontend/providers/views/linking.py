"""An account's outside sign-ins."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView, View

from frontend.accounts.returning import destination_of, url_and_back, with_next
from frontend.accounts.views.base import PlayerRequired
from frontend.providers.arrivals import Purpose
from frontend.providers.trips import set_out
from games.accounts.proofs import has_recent_proof
from games.errors import ConflictError, NotAllowedError
from games.providers.actions import unlink
from games.providers.queries import ways_of


def _prove_first() -> HttpResponse:
    return redirect(with_next(reverse("account_reauthenticate"), reverse("providers")))


@method_decorator(never_cache, name="dispatch")
class LinksView(PlayerRequired, TemplateView):
    template_name = "providers/links.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            ways=ways_of(self.player), has_proof=has_recent_proof(self.request), **kwargs
        )


class LinkView(PlayerRequired, View):
    def post(self, request: HttpRequest, provider_id: str) -> HttpResponse:
        if not has_recent_proof(request):
            return _prove_first()
        return set_out(request, provider_id, Purpose.LINK, reverse("providers"))


class UnlinkView(PlayerRequired, View):
    def post(self, request: HttpRequest, link_id: int) -> HttpResponse:
        if not has_recent_proof(request):
            return _prove_first()
        try:
            unlink(self.player, link_id)
        except ConflictError as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, _("Unlinked. Devices that are signed in stay so."))
        return redirect("providers")


class ProveView(PlayerRequired, View):
    def post(self, request: HttpRequest, provider_id: str) -> HttpResponse:
        if self.player.has_usable_password():
            # Or whoever had only the outside account could go on to take this one.
            raise NotAllowedError(_("Confirm with your password."))
        began_at = url_and_back(request, "account_reauthenticate")
        return set_out(request, provider_id, Purpose.PROVE, began_at, next=destination_of(request))
