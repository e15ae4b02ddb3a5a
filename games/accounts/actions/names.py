"""Taking a name, changing it, and having it taken away."""

import secrets

from django.db import IntegrityError, transaction

from games.accounts.models import BarredName, Player
from games.accounts.names import RENAMED_PREFIX, clean_name, name_key
from games.errors import BadInputError, ConflictError

_TAKEN = "That name, or one just like it, is taken."


def available_name(name: str, player: Player | None = None) -> str:
    """The name as it would be stored, if the player may take it now."""
    name = clean_name(name)
    if BarredName.objects.filter(name_key=name_key(name)).exists():
        raise BadInputError("A moderator has barred that name.", "bad_name")
    if Player.objects.named(name).first() not in (None, player):
        raise ConflictError(_TAKEN, "name_taken")
    return name


def save_under_name(player: Player, name: str, fields: list[str] | None = None) -> None:
    """Of two players who ask for one name at once, the unique constraint picks one."""
    former, player.name = player.name, name
    try:
        with transaction.atomic():
            player.save(update_fields=fields)
    except IntegrityError as error:
        player.name = former
        raise ConflictError(_TAKEN, "name_taken") from error


def rename(player: Player, name: str) -> None:
    save_under_name(player, available_name(name, player), ["name"])


@transaction.atomic
def force_rename(player: Player) -> BarredName:
    """Give the player a neutral name, which they may change, and bar the one they had."""
    Player.objects.lock(player.pk)
    player.refresh_from_db(fields=["name"])
    barred = player.barred_names.create(name=player.name, name_key=name_key(player.name))
    save_under_name(player, RENAMED_PREFIX + secrets.token_hex(6), ["name"])
    return barred


@transaction.atomic
def undo_forced_rename(player: Player) -> None:
    """Give back the name that was last taken from the player."""
    Player.objects.lock(player.pk)
    barred = player.barred_names.order_by("pk").last()
    if barred is None:
        raise ConflictError(f"No name has been taken from {player.name}.")
    save_under_name(player, barred.name, ["name"])
    barred.delete()
