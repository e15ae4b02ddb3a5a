"""Guests, how they become accounts without losing a run, and how a player leaves."""

import secrets
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.holding import disconnect
from games.actions.leagues import leave_all_leagues
from games.actions.names import available_name, save_under_name
from games.actions.passwords import end_tokens_and_sockets, hash_new_password
from games.actions.standings import refresh_standings
from games.inserting import insert_new
from games.models import Player
from games.names import GUEST_PREFIX, name_key


def create_guest() -> Player:
    name = GUEST_PREFIX + secrets.token_hex(7)
    # As `make_password(None)`, which would ask the system for random bytes forty times.
    unusable = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    guest = Player(name=name, name_key=name_key(name), is_guest=True, password=unusable)
    insert_new(guest)
    return guest


def sign_up(name: str, password: str, caller: Player | None = None, email: str = "") -> Player:
    """A new account. If the caller is a guest, that guest becomes it."""
    name = available_name(name)
    hashed = hash_new_password(password, name)
    with transaction.atomic():
        guest = _lock_guest(caller)
        player = guest or Player()
        player.password, player.email, player.is_guest = hashed, email, False
        save_under_name(player, name)
        if guest:
            _retire(guest)
            refresh_standings(player)
    return player


@transaction.atomic
def merge_guest(caller: Player | None, account: Player) -> None:
    """If the caller is a guest, give the account all that they have, and end the guest."""
    if caller and caller.is_guest:
        Player.objects.lock_all([caller.pk, account.pk])
    guest = _lock_guest(caller)
    if guest is None:
        return
    _retire(guest)
    # The constraint decides, because the account may be starting that daily at this instant.
    second_goes = _hand_over(guest.runs.filter(counting=True), "player", account)
    guest.runs.filter(pk__in=second_goes).update(counting=False)
    begun_days = account.runs.filter(counting=True).values("day")
    guest.runs.filter(day__in=begun_days).update(fresh=False)
    guest.runs.update(player=account)
    _hand_over_rows(guest, account)
    guest.delete()
    refresh_standings(account)


@transaction.atomic
def delete_player(player: Player) -> None:
    if Player.objects.lock(player.pk) is None:
        return
    disconnect(player)
    leave_all_leagues(player)
    player.runs.all().delete()
    refresh_standings(player)
    player.delete()


def _lock_guest(caller: Player | None) -> Player | None:
    locked = Player.objects.lock(caller.pk) if caller and caller.is_guest else None
    return locked if locked and locked.is_guest else None


def _retire(guest: Player) -> None:
    """End the guest's credentials, and keep their runs from changing a closed leaderboard."""
    end_tokens_and_sockets(guest)
    guest.runs.filter(counting=True, closes_at__lte=timezone.now()).update(counting=False)


def _hand_over_rows(guest: Player, account: Player) -> None:
    """Move every row that points at the guest, whatever its model.

    Where the account has such a row already, as a seat in the same race, the account's stands.
    """
    for key in Player.foreign_keys():
        _hand_over(key.model._base_manager.filter(**{key.name: guest}), key.name, account)


def _hand_over(rows: QuerySet[Any], field: str, account: Player) -> list[Any]:
    """Point each row at the account. Returns the keys of those that a constraint refused."""
    refused = []
    for pk in list(rows.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                rows.filter(pk=pk).update(**{field: account})
        except IntegrityError:
            refused.append(pk)
    return refused
