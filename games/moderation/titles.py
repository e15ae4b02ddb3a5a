"""The titles that users write and can report: an event's, a series' and a league's name."""

from typing import NamedTuple, TypeAlias

from games.accounts.models import Player
from games.dailies.models import TITLE_LENGTH, Event
from games.leagues.models import MAX_NAME_LENGTH, League
from games.leagues.queries import is_owner, owner_of
from games.series.models import Series

Titled: TypeAlias = Event | Series | League


class TitleKind(NamedTuple):
    noun: str
    """Also the field by which a report or a decision refers to one."""
    field: str
    longest: int


KINDS: dict[type[Titled], TitleKind] = {
    Event: TitleKind("event", "title", TITLE_LENGTH),
    Series: TitleKind("series", "title", TITLE_LENGTH),
    League: TitleKind("league", "name", MAX_NAME_LENGTH),
}


def kind_of(titled: Titled) -> TitleKind:
    return KINDS[type(titled)]


def title_of(titled: Titled) -> str:
    return str(getattr(titled, kind_of(titled).field))


def league_of(titled: Titled) -> League | None:
    return titled if isinstance(titled, League) else titled.league


def author_of(titled: Titled) -> Player | None:
    """Its maker, or a league's owner. A co-owner may have changed the title since."""
    author = owner_of(titled) if isinstance(titled, League) else titled.maker
    return author if author and not author.deleted_at else None


def answers_for(player: Player, titled: Titled) -> bool:
    league = league_of(titled)
    return author_of(titled) == player or (league is not None and is_owner(league, player))
