"""An account's factors, and whether they guard it."""

from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.errors import NotFoundError
from games.staff.rights import FactorNeededError, has_shown_factor

PASSKEY = Authenticator.Type.WEBAUTHN
APP = Authenticator.Type.TOTP
RECOVERY_CODES = Authenticator.Type.RECOVERY_CODES


def factors_of(player: Player, *kinds: str) -> QuerySet[Authenticator]:
    """Those of the kinds, or of every kind, oldest first."""
    factors: QuerySet[Authenticator] = Authenticator.objects.filter(user=player).order_by("pk")
    return factors.filter(type__in=kinds) if kinds else factors


def find_passkey(player: Player, factor_id: int) -> Authenticator:
    if passkey := factors_of(player, PASSKEY).filter(pk=factor_id).first():
        return passkey
    raise NotFoundError(_("You have no such passkey. It may have been removed."))


def needs_factor(player: Player) -> bool:
    return bool(player.is_staff and settings.FEWEST_SECOND_FACTOR)


def is_guarded(player: Player) -> bool:
    """Whether the password is too little to change how the account is protected.

    Only staff are given recovery codes, and those keep the guard up after a role has gone.
    Otherwise an admin could take a colleague's role, then their factors, and give the role back.
    """
    return (factors_of(player) if needs_factor(player) else recovery_of(player)).exists()


def recovery_of(player: Player) -> QuerySet[Authenticator]:
    return factors_of(player, RECOVERY_CODES)


def has_fresh_factor(player: Player) -> bool:
    return has_shown_factor(player, timedelta(seconds=settings.ACCOUNT_REAUTHENTICATION_TIMEOUT))


def require_factor_if_guarded(player: Player) -> None:
    if is_guarded(player) and not has_fresh_factor(player):
        raise FactorNeededError
