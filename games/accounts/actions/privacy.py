"""Keeping an account to its leagues, or showing it to everyone."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.actions.passwords import require_own_password
from games.accounts.models import Player
from games.accounts.signals import eligibility_changed, player_leaving
from games.errors import NotAllowedError


def set_private(player: Player, is_private: bool) -> None:
    """Every result, past ones too, leaves the public leaderboards or returns to them."""
    if player.is_guest:
        raise NotAllowedError(_("A guest is listed nowhere. Only an account can be private."))
    if not is_private:
        require_own_password(player)
    if player.is_private != is_private:
        player_leaving.send(Player, player=player)
    with transaction.atomic():
        locked = Player.objects.lock(player.pk)
        if locked and locked.is_private != is_private:
            locked.is_private = is_private
            locked.save(update_fields=["is_private"])
            eligibility_changed.send(Player, player=locked)
    player.is_private = is_private
