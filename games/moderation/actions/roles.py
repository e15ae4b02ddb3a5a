from collections.abc import Collection

from django.contrib.auth.models import Group
from django.db import transaction

from games.accounts.models import Player
from games.errors import NotAllowedError
from games.moderation.models import Measure


@transaction.atomic
def set_roles(admin: Player, player: Player, groups: Collection[Group], is_admin: bool) -> None:
    """Whoever has a role is staff, and nobody else."""
    if player == admin and not is_admin:
        raise NotAllowedError("Another admin must do that, so that the site is never without one.")
    player.groups.set(groups)
    player.is_superuser, player.is_staff = is_admin, is_admin or bool(groups)
    player.save(update_fields=["is_superuser", "is_staff"])
    roles = [group.name for group in groups] + ["Admin"] * is_admin
    player.decisions.create(
        measure=Measure.ROLES,
        reason=f"Now: {', '.join(roles) or 'no role'}.",
        moderator=admin,
        moderator_name=admin.name,
    )
