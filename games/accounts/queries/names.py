"""Finding players by a name that somebody typed or linked to."""

from django.db.models import Q

from games.accounts.models import Player
from games.infra.text import normal_line


def player_named(name: str) -> Player | None:
    """The account that the name leads to, banned or not."""
    return Player.objects.named(name).first()


def names_beginning(text: str, field: str = "player") -> Q:
    """A condition on rows whose `field` is a player with a name that begins so, in any case."""
    return Q(**{f"{field}__name__istartswith": normal_line(text).replace("\0", "")})
