"""To whoever shares no league with them, a private player races as a guest."""

from functools import lru_cache

from django.utils.crypto import salted_hmac

from games.accounts.models import Player
from games.accounts.names import GUEST_PREFIX


@lru_cache(maxsize=4096)
def alias(room_id: int, player_id: int) -> str:
    """Shaped like a guest's name. It is new in each room, so nobody can follow them by it."""
    digest = salted_hmac("alias", f"{room_id}/{player_id}", algorithm="sha256").hexdigest()
    return GUEST_PREFIX + digest[:14]


def known_to(viewer_id: int | None) -> frozenset[int]:
    """The ids of the private players whose names the viewer may see, and the viewer's own."""
    if viewer_id is None:
        return frozenset()
    fellows = Player.objects.filter(
        is_private=True, memberships__league__memberships__player=viewer_id
    )
    return frozenset([viewer_id, *fellows.values_list("pk", flat=True).distinct()])
