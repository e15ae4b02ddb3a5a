"""Guests, and how they become accounts without losing a run."""

import secrets
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from games.accounts.actions.names import available_name, save_under_name
from games.accounts.actions.passwords import end_tokens_and_sockets, hash_new_password
from games.accounts.models import Player
from games.accounts.names import new_guest_name
from games.accounts.signals import (
    eligibility_changed,
    guest_retired,
    players_merged,
    sign_up_asked,
    signing_up,
)

MAX_INVITATION_LENGTH = 500  # It may be a whole link.


def create_guest() -> Player:
    # The same as `make_password(None)`, without its forty system calls.
    unusable = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    return Player.objects.create(name=new_guest_name(), is_guest=True, password=unusable)


def sign_up(
    name: str,
    password: str | None,
    caller: Player | None = None,
    email: str = "",
    private: bool = False,
    invitation: str = "",
) -> Player:
    """A new account. If the caller is a guest, that guest becomes it.

    Whoever gives it no password must give it another way in, in the same transaction.
    """
    sign_up_asked.send(Player, invitation=invitation)
    name = available_name(name)
    hashed = make_password(None) if password is None else hash_new_password(password, name)
    with transaction.atomic():
        guest = _lock_guest(caller)
        player = guest or Player()
        player.password, player.email, player.is_guest = hashed, email, False
        player.is_private = private
        save_under_name(player, name)
        signing_up.send(Player, player=player, invitation=invitation)
        if guest:
            _retire(guest)
            eligibility_changed.send(Player, player=player)
    return player


@transaction.atomic
def merge_guest(caller: Player | None, account: Player) -> None:
    """If the caller is a guest, give the account all that they have, and delete the guest."""
    if caller and caller.is_guest:
        Player.objects.lock_all([caller.pk, account.pk])
    guest = _lock_guest(caller)
    if guest is None:
        return
    _retire(guest)
    undecided = Player.objects.filter(pk=account.pk, language="")
    if guest.language and undecided.update(language=guest.language):
        account.language = guest.language
    guest.barred_names.update(player=account)
    guest.former_names.update(player=account)
    players_merged.send(Player, guest=guest, account=account)
    guest.delete()
    eligibility_changed.send(Player, player=account)


def hand_over(rows: QuerySet[Any], account: Player, field: str = "player") -> list[Any]:
    """Point each of a guest's rows at the account, for a receiver of `players_merged`.

    Where a unique constraint refuses, the account's own row stands. Returns the refused rows' keys.
    """
    refused = []
    for pk in list(rows.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                rows.filter(pk=pk).update(**{field: account})
        except IntegrityError:
            refused.append(pk)
    return refused


def _lock_guest(caller: Player | None) -> Player | None:
    locked = Player.objects.lock(caller.pk) if caller and caller.is_guest else None
    return locked if locked and locked.is_guest else None


def _retire(guest: Player) -> None:
    end_tokens_and_sockets(guest)
    guest_retired.send(Player, guest=guest)
