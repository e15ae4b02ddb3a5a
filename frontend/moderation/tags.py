from django import template

from games.accounts.models import Player
from games.moderation import queries
from games.moderation.models import Report

register = template.Library()


@register.simple_tag
def reports_acted_on(user: object) -> list[Report]:
    return queries.untold_reports(user.pk) if isinstance(user, Player) else []
