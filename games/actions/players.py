"""Guests, and how they become accounts without losing a run."""

import secrets

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.actions.holding import disconnect
from games.actions.standings import refresh_standings
from games.errors import BadInputError, ConflictError, NotAllowedError, UnknownCallerError
from games.models import Player
from games.names import GUEST_PREFIX, clean_name


def create_guest() -> Player:
    name = GUEST_PREFIX + secrets.token_hex(7)
    return Player.objects.create(name=name, is_guest=True, password=make_password(None))


def sign_up(name: str, password: str, caller: Player | None = None) -> Player:
    """A new account. If the caller is a guest, that guest becomes it."""
    name = clean_name(name)
    try:
        validate_password(password, Player(name=name))
    except ValidationError as error:
        raise BadInputError(" ".join(error.messages), "bad_password") from error
    hashed = make_password(password)  # Slow on purpose, so done before any lock is taken.
    try:
        with transaction.atomic():
            guest = _lock_guest(caller)
            player = guest or Player()
            player.name, player.password, player.is_guest = name, hashed, False
            player.save()
            if guest:
                _retire(guest)
                refresh_standings(player)
    except IntegrityError as error:
        raise ConflictError("That name, or one just like it, is taken.", "name_taken") from error
    return player


def sign_in(name: str, password: str, caller: Player | None = None) -> Player:
    """The account with this name and password. If the caller is a guest, it gets their runs."""
    try:
        player = Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        player = None
    if player is None or not player.check_password(password):
        raise UnknownCallerError("That name and password do not match.", "bad_credentials")
    if player.is_banned:
        raise NotAllowedError("This account is banned.", "banned")
    with transaction.atomic():
        if guest := _lock_guest(caller):
            _merge(guest, player)
    return player


@transaction.atomic
def delete_player(player: Player) -> None:
    Player.objects.lock(player.pk)
    disconnect(player)
    player.runs.all().delete()
    refresh_standings(player)
    player.delete()


def _lock_guest(caller: Player | None) -> Player | None:
    locked = Player.objects.lock(caller.pk) if caller and caller.is_guest else None
    return locked if locked and locked.is_guest else None


def _retire(guest: Player) -> None:
    """End the guest's credentials, and keep their runs from changing a closed leaderboard."""
    guest.tokens.all().delete()
    disconnect(guest)
    guest.runs.filter(counting=True, closes_at__lte=timezone.now()).update(counting=False)


def _merge(guest: Player, account: Player) -> None:
    Player.objects.lock(account.pk)
    _retire(guest)
    begun_days = account.runs.filter(counting=True).values("day")
    guest.runs.filter(day__in=begun_days).update(counting=False, fresh=False)
    guest.runs.update(player=account)
    guest.delete()
    refresh_standings(account)
