"""Adding and removing factors. Each locks the player first, so that two changes take turns."""

from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.actions.mail import tell_of_change
from games.accounts.models import Player
from games.errors import ConflictError, NotFoundError
from games.factors.queries import (
    APP,
    PASSKEY,
    factors_of,
    find_passkey,
    is_guarded,
    needs_factor,
    recovery_of,
    require_factor_if_guarded,
)
from games.web.versions import require_unchanged

MOST_PASSKEYS = 20


def require_room_for_passkey(player: Player) -> None:
    if factors_of(player, PASSKEY).count() >= MOST_PASSKEYS:
        message = ngettext(
            "An account holds %(count)s passkey at most. Remove one first.",
            "An account holds %(count)s passkeys at most. Remove one first.",
            MOST_PASSKEYS,
        )
        raise ConflictError(message % {"count": MOST_PASSKEYS})


@transaction.atomic
def add_passkey(player: Player, name: str, credential: dict[str, Any]) -> Authenticator:
    """Keep a credential that allauth has checked."""
    _lock(player)
    require_room_for_passkey(player)
    tell_of_change(player, "passkey")
    return factors_of(player).create(
        user=player, type=PASSKEY, data={"name": name, "credential": credential}
    )


@transaction.atomic
def rename_passkey(player: Player, factor_id: int, name: str) -> None:
    _lock(player)
    passkey = find_passkey(player, factor_id)
    passkey.data["name"] = name
    passkey.save(update_fields=["data"])


@transaction.atomic
def save_app(player: Player, app: Authenticator) -> None:
    """It takes the place of the account's earlier app."""
    _lock(player)
    factors_of(player, APP).delete()
    app.save()
    tell_of_change(player, "app")


@transaction.atomic
def remove_factor(player: Player, factor_id: int) -> None:
    _lock(player)
    factors = factors_of(player, PASSKEY, APP)
    if not factors.filter(pk=factor_id).exists():
        raise NotFoundError(_("That has been removed or replaced already."))
    if factors.exclude(pk=factor_id).exists():
        factors.filter(pk=factor_id).delete()
    elif needs_factor(player):
        # With none left, the password alone could set up the next.
        raise ConflictError(
            _("Staff need a second factor. Add another before you remove this one.")
        )
    else:
        factors_of(player).delete()


@transaction.atomic
def remove_every_factor(player: Player) -> int:
    """For whoever runs the site, and so asks for no proof. Returns how many there were."""
    Player.objects.lock(player.pk)
    return factors_of(player).delete()[0]


@transaction.atomic
def give_first_recovery_codes(player: Player) -> bool:
    """Call once a factor has been shown. True if the player was due some, and now has them."""
    if not needs_factor(player):
        return False
    Player.objects.lock(player.pk)
    if recovery_of(player).exists() or not factors_of(player).exists():
        return False
    RecoveryCodes.activate(player)
    return True


@transaction.atomic
def renew_recovery_codes(player: Player, seen: str | None = None) -> Authenticator:
    _lock(player)
    if not is_guarded(player):
        raise ConflictError(_("Recovery codes come with a second factor. Set one up first."))
    current = recovery_of(player).first()
    require_unchanged(seen, current.pk if current else "", _("These are already new codes."))
    recovery_of(player).delete()
    return RecoveryCodes.activate(player).instance


def _lock(player: Player) -> None:
    """The guard is asked under the lock, since the first factor may have come a moment ago."""
    Player.objects.lock(player.pk)
    require_factor_if_guarded(player)
