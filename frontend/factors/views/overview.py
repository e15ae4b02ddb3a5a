"""The list of an account's factors."""

from typing import Any

from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

from frontend.accounts.views.base import PlayerRequired
from games.factors.queries import (
    APP,
    PASSKEY,
    factors_of,
    is_guarded,
    needs_factor,
    require_factor_if_guarded,
)


@method_decorator(never_cache, name="dispatch")
class OverviewView(PlayerRequired, TemplateView):
    template_name = "factors/overview.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        require_factor_if_guarded(self.player)
        return super().get_context_data(
            passkeys=factors_of(self.player, PASSKEY),
            app=factors_of(self.player, APP).first(),
            needs_factor=needs_factor(self.player),
            is_guarded=is_guarded(self.player),
            **kwargs,
        )
