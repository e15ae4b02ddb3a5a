"""Taking a name, changing it, and having it taken away."""

import secrets
import zlib

from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts.models import REST, BarredName, FormerName, Player
from games.accounts.names import RENAMED_PREFIX, clean_name, folded_name, name_key
from games.accounts.queries.names import bars_on, holders_of, resting_as
from games.errors import BadInputError, ConflictError
from games.words.queries import require_fit_name

_TAKEN = gettext_noop("That name, or one just like it, is taken.")


def available_name(name: str, player: Player | None = None) -> str:
    """The name as it would be stored, if the player may take it now."""
    name = _fit_name(name, player)
    require_free(name, player)
    return name


def _fit_name(name: str, player: Player | None) -> str:
    """A player keeps the name that they have, whatever has been listed since they took it."""
    if player and not player.is_guest and name == player.name:
        return name
    is_staff = player is not None and player.is_staff
    name = clean_name(name, is_staff=is_staff)
    require_fit_name(name, is_staff=is_staff)
    return name


def require_free(name: str, player: Player | None = None) -> None:
    # A name goes from held to resting to barred. Read in that order, it is never missed on its way.
    held = [(holder.name, holder) for holder in holders_of(name)]
    resting = [(former.name, former.player) for former in resting_as(name)]
    if bars_on(name):
        raise BadInputError(_("A moderator has barred that name."), "bad_name")
    if (name, player) in held + resting:
        return  # It is theirs, even if another account's name has since come to count as the same.
    if any(owner != player for _name, owner in held):
        raise ConflictError(_(_TAKEN), "name_taken")
    if any(owner != player for _name, owner in resting):
        message = ngettext(
            "That name, or one just like it, is taken: it rests for %(count)s day after its use.",
            "That name, or one just like it, is taken: it rests for %(count)s days after its use.",
            REST.days,
        )
        raise ConflictError(message % {"count": REST.days}, "name_taken")


@transaction.atomic
def save_under_name(player: Player, name: str, fields: list[str] | None = None) -> None:
    """Of two players who ask for one name at once, the lock picks one."""
    _lock_name(name)
    require_free(name, player)
    _store(player, name, fields)


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """The name that they give up rests: it still leads to them, and only they can take it."""
    _lock_player(player)
    name = _fit_name(name, player)
    former = player.name
    save_under_name(player, name, ["name"])
    _put_to_rest(player, former)


@transaction.atomic
def force_rename(player: Player) -> BarredName:
    """Give the player a neutral name, which they may change, and bar the one they had."""
    _lock_player(player)
    barred = player.barred_names.create(name=player.name, name_key=name_key(player.name))
    _store(player, RENAMED_PREFIX + secrets.token_hex(6), ["name"])
    return barred


@transaction.atomic
def undo_forced_rename(player: Player, name: str | None = None) -> None:
    """Give back the name that was taken from the player, by default the last."""
    _lock_player(player)
    taken = player.barred_names.filter(name=name) if name else player.barred_names.all()
    barred = taken.order_by("pk").last()
    if barred is None:
        raise ConflictError(f"No name has been taken from {player.name}.")
    _lock_name(barred.name)
    former = player.name
    _store(player, barred.name, ["name"])
    _put_to_rest(player, former)
    barred.delete()


@transaction.atomic
def bar_former_name(player: Player, name: str) -> None:
    """Bar a name that the player has given up. The one that they have now stays."""
    _lock_name(name)
    if holders := holders_of(name):
        raise ConflictError(f"{holders[0]} has that name now. Force a rename on their page.")
    if bars_on(name):
        raise ConflictError(f"The name {name} is barred already.")
    player.barred_names.create(name=name, name_key=name_key(name))


@transaction.atomic
def lift_bar(player: Player, name: str) -> None:
    """The name then rests like any other that they gave up, so that they can take it back."""
    lifted, _by_model = player.barred_names.filter(name=name).delete()
    if not lifted:
        raise ConflictError(f"The name {name} is not barred.")
    _put_to_rest(player, name)


def _lock_player(player: Player) -> None:
    Player.objects.lock(player.pk)
    player.refresh_from_db(fields=["name"])


def _lock_name(name: str) -> None:
    """Queue behind whoever is taking a name like this one, which has no row to lock yet.

    No unique constraint can do it, because EIla passes for both Ella and Eila, which are two names.
    """
    if connection.vendor == "postgresql":  # SQLite has one writer at a time.
        with connection.cursor() as cursor:
            lock = zlib.crc32(name_key(name).encode())
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])


def _store(player: Player, name: str, fields: list[str] | None) -> None:
    former, player.name = player.name, name
    try:
        with transaction.atomic():
            player.save(update_fields=fields)
    except IntegrityError as error:
        player.name = former
        raise ConflictError(_(_TAKEN), "name_taken") from error


def _put_to_rest(player: Player, name: str) -> None:
    player.former_names.filter(name__in=[name, player.name]).delete()
    if folded_name(name) != folded_name(player.name):
        FormerName.objects.create(player=player, name=name, name_key=name_key(name))
