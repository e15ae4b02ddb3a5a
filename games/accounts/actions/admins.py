"""A site that has an admin is never left without one."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.errors import NotAllowedError
from games.infra.language import isolate


def lock_with_admins(player: Player) -> Player | None:
    """Lock the player and, if they are an admin, the others, so that two cannot go at once."""
    if player.is_superuser:
        Player.objects.lock_all([player.pk, *_others(player).values_list("pk", flat=True)])
    return Player.objects.lock(player.pk)


def require_another_admin(player: Player) -> None:
    """Call before deleting, banning or demoting a player whom `lock_with_admins` has locked."""
    if player.is_superuser and not player.is_banned and not _others(player).exists():
        message = _(
            "%(player)s is the only admin, and without one nobody could run this site."
            " Make another account an admin first."
        )
        raise NotAllowedError(message % {"player": isolate(player)}, "only_admin")


def _others(player: Player) -> QuerySet[Player]:
    return Player.objects.admins().exclude(pk=player.pk)
