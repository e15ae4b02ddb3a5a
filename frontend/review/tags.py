from django import template

from games.accounts.models import Player
from games.runs.models import Run
from games.runs.queries import archive

register = template.Library()


@register.simple_tag
def yesterdays_runs(user: object) -> list[Run]:
    return archive.yesterdays_runs(user if isinstance(user, Player) else None)
