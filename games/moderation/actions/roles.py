from collections.abc import Collection

from django.contrib.auth.models import Group
from django.db import transaction

from games.accounts.actions.admins import lock_with_admins, require_another_admin
from games.accounts.models import Player
from games.errors import NotAllowedError
from games.moderation.models import Measure
from games.moderation.queries import roles_of
from games.web.versions import require_unchanged


@transaction.atomic
def set_roles(
    admin: Player,
    player: Player,
    groups: Collection[Group],
    is_admin: bool,
    seen: str | None = None,
) -> None:
    """Whoever has a role is staff, and nobody else. `seen` is what `roles_of` showed."""
    if player == admin and not is_admin:
        raise NotAllowedError("Another admin must do that, so that the site is never without one.")
    current = lock_with_admins(player) or player
    require_unchanged(seen, roles_of(current), f"Their roles are now: {roles_of(current)}.")
    if current.signs_in_by_card and (is_admin or groups):
        raise NotAllowedError(
            "They sign in with a card that a teacher can replace, so they can have no role."
        )
    if not current.has_usable_password() and (is_admin or groups):
        raise NotAllowedError(
            "They must set a password first: an outside sign-in alone never opens the admin."
        )
    if not is_admin:
        require_another_admin(current)
    player.groups.set(groups)
    player.is_superuser, player.is_staff = is_admin, is_admin or bool(groups)
    player.save(update_fields=["is_superuser", "is_staff"])
    player.decisions.create(
        measure=Measure.ROLES,
        reason=f"Now: {roles_of(player)}.",
        moderator=admin,
        moderator_name=admin.name,
    )
