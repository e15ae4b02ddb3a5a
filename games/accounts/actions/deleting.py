"""Deleting a player. They vanish at once, and a job erases a long history a little at a time."""

import time

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone

from games.accounts.actions.admins import lock_with_admins, require_another_admin
from games.accounts.actions.passwords import end_tokens_and_sockets
from games.accounts.models import Player
from games.accounts.names import new_guest_name
from games.accounts.signals import (
    eligibility_changed,
    player_deleted,
    player_erasing,
    player_leaving,
)
from games.infra.jobs import Queue, job
from games.infra.signals import ask

# On SQLite, moves wait for each transaction, so they get a turn between two.
_SECONDS_BETWEEN_BATCHES = 0.05


def delete_player(player: Player) -> None:
    player_leaving.send(Player, player=player)
    _delete(player)


@transaction.atomic
def _delete(player: Player) -> None:
    locked = lock_with_admins(player)
    if locked is None or locked.deleted_at:
        return
    require_another_admin(locked)
    # A ban is what keeps a player out of every list.
    locked.is_banned, locked.deleted_at = True, timezone.now()
    locked.save(update_fields=["is_banned", "deleted_at"])
    end_tokens_and_sockets(locked)
    player_deleted.send(Player, player=locked)
    eligibility_changed.send(Player, player=locked)
    # Changing a unique column makes PostgreSQL block new rows that refer to the player. A receiver
    # may wait for a transaction that adds one, such as a race's start, so the name changes last.
    _anonymise(locked)
    if not _erase_some(locked.pk):
        erase_player.enqueue(locked.pk)


@job(Queue.DELETIONS)
def erase_player(player_id: int) -> None:
    while not _erase_some(player_id):
        time.sleep(_SECONDS_BETWEEN_BATCHES)


def _anonymise(player: Player) -> None:
    """Free the name and end every session."""
    player.name, player.email = new_guest_name(), ""
    player.set_unusable_password()
    player.save()
    EmailAddress.objects.filter(user=player).delete()
    player.barred_names.all().delete()
    player.former_names.all().delete()


@transaction.atomic
def _erase_some(player_id: int) -> bool:
    """True once nothing is left of the player."""
    player = Player.objects.lock(player_id)
    if player and player.deleted_at:
        if any(ask(player_erasing, Player, player=player)):
            return False
        player.delete()
    return True
