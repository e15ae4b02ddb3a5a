"""Tying an outside identity to an account. An address never does it: its owner must, signed in."""

from allauth.socialaccount.models import SocialAccount
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.accounts.actions.mail import tell_of_change
from games.accounts.actions.passwords import require_own_password
from games.accounts.actions.players import sign_up
from games.accounts.actions.verifying import address_row, mark_verified
from games.accounts.addresses import address_key
from games.accounts.models import Player
from games.errors import ConflictError, NotAllowedError
from games.infra.language import isolate
from games.providers.queries import Identity, is_last_way_in, links_of, name_of, owner_of


@transaction.atomic
def sign_up_through(
    identity: Identity,
    name: str,
    caller: Player | None = None,
    email: str = "",
    private: bool = False,
    invitation: str = "",
) -> Player:
    """A new account with no password. If the caller is a guest, that guest becomes it."""
    player = sign_up(name, None, caller, email, private, invitation)
    _store(player, identity)
    if identity.email_is_verified and address_key(email) == address_key(identity.email):
        mark_verified(address_row(player))
    return player


@transaction.atomic
def link(player: Player, identity: Identity) -> None:
    player, name = _locked_account(player), name_of(identity.provider)
    require_own_password(player)
    if owner_of(identity) == player:
        return
    if links_of(player).filter(provider=identity.provider).exists():
        message = _("Another %(provider)s sign-in is linked to your account. Unlink it first.")
        raise ConflictError(message % {"provider": isolate(name)})
    _store(player, identity)
    tell_of_change(player, "linked", name)


@transaction.atomic
def unlink(player: Player, link_id: int) -> None:
    player = _locked_account(player)
    if found := links_of(player).filter(pk=link_id).first():
        name = name_of(found.provider)
        if is_last_way_in(player, found):
            message = _("%(provider)s is your only way in. Set a password first.")
            raise ConflictError(message % {"provider": isolate(name)}, "last_way_in")
        found.delete()
        tell_of_change(player, "unlinked", name)


def _locked_account(player: Player) -> Player:
    locked = Player.objects.lock(player.pk)
    if locked is None or locked.is_guest or locked.is_banned:
        raise NotAllowedError(_("Sign in to your account first."))
    return locked


def _store(player: Player, identity: Identity) -> None:
    try:
        SocialAccount.objects.create(
            user=player,
            provider=identity.provider,
            uid=identity.uid,
            extra_data={"email": identity.email},
        )
    except IntegrityError as error:
        name = name_of(identity.provider)
        message = _("That %(provider)s sign-in belongs to another account here.")
        raise ConflictError(message % {"provider": isolate(name)}) from error
