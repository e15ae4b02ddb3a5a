"""Whether a member of staff may act as one in this browser.

Whatever staff alone may see or do, in the admin or outside it, asks `has_staff_rights`.
"""

import time
from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.proofs import FACTOR, PROVIDER
from games.errors import NotAllowedError

ADMIN_STAYS_OPEN = timedelta(hours=12)


class FactorNeededError(NotAllowedError):
    """A page answers this by asking for the factor, and then returns."""

    code = "second_factor_needed"

    def __init__(self) -> None:
        super().__init__(
            _("This needs your second factor, which only the site's pages can ask for.")
        )


def has_staff_rights(player: Player) -> bool:
    """A caller with a token has no proofs, and so no rights where a second factor is needed."""
    if not player.is_staff:
        return False
    if settings.FEWEST_SECOND_FACTOR:
        return has_shown_factor(player, ADMIN_STAYS_OPEN)
    return not has_only_provider(player)


def has_only_provider(player: Player) -> bool:
    """Nobody but an outside provider has vouched for this browser, which is too little."""
    return {proof["method"] for proof in player.proofs} == {PROVIDER}


def has_shown_factor(player: Player, within: timedelta) -> bool:
    """A factor that has since been removed, as on a lost phone, no longer counts."""
    shown = [
        proof.get("id")
        for proof in player.proofs
        if proof["method"] == FACTOR and abs(time.time() - proof["at"]) < within.total_seconds()
    ]
    return bool(shown) and Authenticator.objects.filter(user=player, pk__in=shown).exists()
