"""Finding players by a name that somebody typed or linked to."""

from django.db.models import Q

from games.accounts.models import BarredName, FormerName, Player
from games.accounts.names import folded_name, rows_named


def player_named(name: str) -> Player | None:
    """The account that the name leads to, banned or not: its holder, or else its last owner."""
    found = name_in_use(name)
    return found.player if isinstance(found, FormerName) else found


def name_in_use(name: str) -> Player | FormerName | None:
    """The account or the resting name that is most like this one."""
    holders = holders_of(name)
    if holders and holders[0].name == name:
        return holders[0]
    rows: list[Player | FormerName] = [*holders, *resting_as(name)]
    return next(iter(rows_named(name, rows)), None)


def accounts_known_as(name: str) -> list[Player]:
    """Whom someone may be who signs in with the name. It may have been changed, or taken away."""
    rows: list[Player | FormerName | BarredName]
    rows = [*holders_of(name), *resting_as(name), *bars_on(name)]
    rows = rows_named(name, rows)
    exact = [row for row in rows if row.name == name]
    players = (row if isinstance(row, Player) else row.player for row in exact or rows)
    return list(dict.fromkeys(players))


def holders_of(name: str) -> list[Player]:
    """There can be several, whose names were told apart when they took them."""
    return Player.objects.all_named(name)


def resting_as(name: str) -> list[FormerName]:
    """A barred name does not rest, so that it leads to nobody."""
    return [row for row in FormerName.resting().named(name) if not bars_on(row.name)]


def bars_on(name: str) -> list[BarredName]:
    return BarredName.objects.named(name)


def names_beginning(text: str, field: str = "player") -> Q:
    """A condition on rows whose `field` is a player with a name that begins so, in any case."""
    return Q(**{f"{field}__folded_name__startswith": folded_name(text)})
