"""The browsers in which an account is signed in."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView, View

from frontend.accounts.views.base import PlayerRequired
from games.devices.actions import end_devices, note_device
from games.devices.queries import signed_in_devices

LISTED = 50


@method_decorator(never_cache, name="dispatch")
class DevicesView(PlayerRequired, TemplateView):
    template_name = "devices/devices.html"
    cards_too = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        note_device(self.request)
        devices, key = signed_in_devices(self.player), self.request.session.session_key
        others = [device for device in devices if device.session_id != key]
        today = timezone.localdate()
        return super().get_context_data(
            here=next((device for device in devices if device.session_id == key), None),
            others=others[:LISTED],
            unlisted=len(others[LISTED:]),
            today=today,
            yesterday=today - timedelta(days=1),
            **kwargs,
        )


class EndView(PlayerRequired, View):
    cards_too = True

    def post(self, request: HttpRequest, device_id: int | None = None) -> HttpResponse:
        """End one of the player's other devices, or without an id all of them."""
        others = self.player.devices.exclude(session=request.session.session_key)
        if device_id is None:
            end_devices(self.player, others)
            messages.success(request, _("Every other device is signed out."))
        elif end_devices(self.player, others.filter(pk=device_id)):
            messages.success(request, _("That device is signed out."))
        else:
            messages.info(request, _("That sign-in had ended already."))
        return redirect("devices")
