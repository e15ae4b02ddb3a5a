"""Checking and changing passwords. Hashing is slow on purpose, so no transaction waits on it."""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.actions.mail import tell_of_change
from games.accounts.actions.signing_out import disconnect, renew_session
from games.accounts.addresses import address_key
from games.accounts.login_limits import counted_login_attempt
from games.accounts.models import Player
from games.accounts.names import name_key
from games.accounts.queries.names import accounts_known_as
from games.errors import BadInputError, NotAllowedError, UnknownCallerError
from games.infra.text import composed

MAX_PASSWORD_LENGTH = 1000


def hash_new_password(password: str, name: str) -> str:
    password = composed(password)
    try:
        validate_password(password, Player(name=name))
    except ValidationError as error:
        raise BadInputError(" ".join(map(_fault, error.error_list)), "bad_password") from error
    return make_password(password)


def _fault(error: ValidationError) -> str:
    """Django lacks the first in Arabic and Chinese, and glues a field's name into the second."""
    if error.code == "password_too_short" and error.params:
        least = error.params["min_length"]
        return ngettext(
            "This password is too short. It must contain at least %(count)s character.",
            "This password is too short. It must contain at least %(count)s characters.",
            least,
        ) % {"count": least}
    if error.code == "password_too_similar":
        return _("The password is too similar to the name.")
    return " ".join(error.messages)


def authenticate(request: HttpRequest, name: str, password: str) -> Player:
    """The account with this name and password. Wrong guesses count against the limits."""
    accounts = accounts_known_as(name)
    for player in accounts[:-1]:
        with suppress(UnknownCallerError):
            return _admit(request, name, player, password)
    return _admit(request, name, accounts[-1] if accounts else None, password)


def require_own_password(player: Player) -> None:
    """Whoever holds a roster's card can play, but can neither publish nor erase the account."""
    if player.signs_in_by_card:
        raise NotAllowedError(_("Choose a password of your own first."), "card_account")


def confirm_password(request: HttpRequest, player: Player, password: str) -> None:
    """Check the password of this very account. Wrong guesses count as they do at sign-in."""
    try:
        _admit(request, player.name, player, password)
    except UnknownCallerError as error:
        raise BadInputError(_("That is not your password."), "wrong_password") from error


def _admit(request: HttpRequest, name: str, player: Player | None, password: str) -> Player:
    with counted_login_attempt(
        request, account=str(player.pk) if player else f"no {name_key(name)}"
    ):
        # Names are public, so answering sooner for an unknown one gives nothing away.
        if player is None or not player.check_password(password):
            raise UnknownCallerError(_("That name and password do not match."), "bad_credentials")
    require_unbanned(player)
    return player


def require_unbanned(player: Player) -> None:
    if player.is_banned:
        raise NotAllowedError(_("This account is banned."), "banned")


def change_password(player: Player, password: str, staying: HttpRequest | None = None) -> None:
    """Set the password and sign the player out everywhere, except in the browser that is `staying`.

    Sessions die with the old hash.
    """
    player.password = hash_new_password(password, player.name)
    with transaction.atomic():
        player.save(update_fields=["password"])
        end_tokens_and_sockets(player, keep=renew_session(staying, player) if staying else None)
        tell_of_change(player, "password")


@transaction.atomic
def end_tokens_and_sockets(player: Player, keep: str | None = None) -> None:
    """What a new password must end, besides the sessions."""
    player.tokens.all().delete()
    disconnect(player, keep=keep)


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    """An empty address removes it. A new one is unverified, and links sent before stop working."""
    before = Player.objects.lock(player.pk) or player
    rows = EmailAddress.objects.filter(user=player)
    if address_key(email) == address_key(before.email):
        rows.update(email=email)
    else:
        tell_of_change(before, "email")
        rows.delete()
    player.email = email
    player.save(update_fields=["email"])


def reset_path(player: Player) -> str:
    """The path of a page at which the account's password can be set, once."""
    if player.is_guest:
        raise BadInputError("A guest has no password to reset.")
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("reset-confirm", args=[uid, default_token_generator.make_token(player)])
