from django.contrib.auth import HASH_SESSION_KEY
from django.utils import timezone

from games.accounts.models import Player
from games.devices.models import Device


def signed_in_devices(player: Player) -> list[Device]:
    """The last used first. A session outlives a new password or a ban, but signs nobody in."""
    hashes = {player.get_session_auth_hash(), *player.get_session_auth_fallback_hash()}
    devices = player.devices.filter(session__expire_date__gt=timezone.now())
    return [
        device
        for device in devices.select_related("session").order_by("-session__expire_date")
        if device.session.get_decoded().get(HASH_SESSION_KEY) in hashes
    ]
