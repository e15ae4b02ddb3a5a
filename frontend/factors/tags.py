from django import template
from django.http import HttpRequest

from games.accounts.models import Player
from games.factors.passkeys import obstacle_to_passkeys
from games.factors.queries import PASSKEY, factors_of
from games.staff.rights import has_staff_rights

register = template.Library()


@register.filter
def passkey_obstacle(request: HttpRequest) -> str:
    return obstacle_to_passkeys(request)


@register.filter
def has_passkey(player: Player) -> bool:
    return factors_of(player, PASSKEY).exists()


@register.filter
def owes_factor(player: Player) -> bool:
    return player.is_staff and not has_staff_rights(player)
