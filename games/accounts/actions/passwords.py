"""Checking and changing passwords. Hashing is slow on purpose, so no transaction waits on it."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from games.accounts.actions.signing_out import disconnect
from games.accounts.login_limits import counted_login_attempt
from games.accounts.models import Player
from games.accounts.names import name_key
from games.errors import BadInputError, NotAllowedError, UnknownCallerError

MAX_PASSWORD_LENGTH = 1000


def hash_new_password(password: str, name: str) -> str:
    try:
        validate_password(password, Player(name=name))
    except ValidationError as error:
        raise BadInputError(" ".join(error.messages), "bad_password") from error
    return make_password(password)


def authenticate(request: HttpRequest, name: str, password: str) -> Player:
    """The account with this name and password. Wrong guesses count against the limits."""
    # Someone whom a moderator has renamed knows only their old name.
    renamed = Player.objects.filter(barred_names__name_key=name_key(name))
    player = Player.objects.named(name).first() or renamed.first()
    with counted_login_attempt(
        request, account=str(player.pk) if player else f"no {name_key(name)}"
    ):
        # Names are public, so answering sooner for an unknown one gives nothing away.
        if player is None or not player.check_password(password):
            raise UnknownCallerError("That name and password do not match.", "bad_credentials")
    if player.is_banned:
        raise NotAllowedError("This account is banned.", "banned")
    return player


def change_password(player: Player, password: str) -> None:
    """Set the password and sign the player out everywhere. Sessions die with the old hash."""
    player.password = hash_new_password(password, player.name)
    with transaction.atomic():
        player.save(update_fields=["password"])
        end_tokens_and_sockets(player)


@transaction.atomic
def end_tokens_and_sockets(player: Player) -> None:
    """What a new password must end, besides the sessions."""
    player.tokens.all().delete()
    disconnect(player)


def set_email(player: Player, email: str) -> None:
    """An empty address removes it. Reset links that were sent before stop working."""
    player.email = email
    player.save(update_fields=["email"])


def reset_path(player: Player) -> str:
    """The path of a page at which the account's password can be set, once."""
    if player.is_guest:
        raise BadInputError("A guest has no password to reset.")
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("reset-confirm", args=[uid, default_token_generator.make_token(player)])
