"""Leagues as their members see them. To anyone else a league does not exist."""

import re
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from games.accounts.models import Player
from games.errors import NotAllowedError, NotFoundError
from games.leaderboards.models import Entry
from games.leaderboards.periods import Span, day_of, days_of, week_of
from games.leaderboards.scoring import Standing, board_name, combine
from games.leagues.models import League, Membership

_HEX = re.compile("[0-9a-f]+")
_BEHIND_EVERYONE = 1 << 63


class Climb(NamedTuple):
    league_id: str
    league_name: str
    rank: int
    out_of: int
    places: int


def leagues_of(player: Player) -> QuerySet[League]:
    return League.objects.filter(pk__in=player.memberships.values("league")).order_by("name", "pk")


def visible_league(league_id: str, viewer: Player | None) -> League:
    well_formed = _HEX.fullmatch(league_id)
    if viewer and well_formed and (league := leagues_of(viewer).filter(pk=league_id).first()):
        return league
    raise NotFoundError("There is no such league, or you are not in it.")


def owned_league(league_id: str, viewer: Player | None) -> League:
    league = visible_league(league_id, viewer)
    if not is_owner(league, viewer):
        raise NotAllowedError("Only the league's owner can do that.")
    return league


def is_owner(league: League, player: Player | None) -> bool:
    """Whether they are its owner or a co-owner."""
    co_owners = league.memberships.filter(is_co_owner=True)
    return player is not None and (
        owner_of(league) == player or co_owners.filter(player=player).exists()
    )


def invited_league(invite: str) -> League:
    if _HEX.fullmatch(invite) and (league := League.objects.filter(invite=invite).first()):
        return league
    raise NotFoundError("This invitation is unknown, or has been replaced. Ask for a new link.")


def members_of(league: League) -> list[Player]:
    """The owner first, then the others as they joined."""
    return [membership.player for membership in _memberships(league)]


def owner_of(league: League) -> Player | None:
    first = _memberships(league).first()
    return first.player if first else None


def removed_from(league: League) -> list[Player]:
    """Those whom the invitation does not admit, the latest first."""
    removals = league.removals.filter(player__is_banned=False).select_related("player")
    return [removal.player for removal in removals.order_by("-pk")]


def is_kept_out(league: League, player: Player) -> bool:
    return league.removals.filter(player=player).exists()


def climbs(player: Player, game: str, on: date) -> list[Climb]:
    """What the player's run of that day is worth in each league's week, the most places first.

    A league in which nobody else has played that week is left out.
    """
    week = week_of(on)
    boards = [board_name(game, day) for day in days_of(week)]
    rows = player.entries.filter(board__in=boards).values_list("board", *Standing._fields)
    days = {board: Standing(*fields) for board, *fields in rows}
    now = combine(Span.WEEK, list(days.values())).sort_key
    days.pop(board_name(game, day_of(on)), None)
    before = combine(Span.WEEK, list(days.values())).sort_key if days else _BEHIND_EVERYONE
    # Each is looked up by its whole key, or SQLite would read the whole leaderboard.
    entry = Entry.objects.filter(player=OuterRef("player"), board=board_name(game, week))
    fellows = Membership.objects.filter(league__in=player.memberships.values("league"))
    keys = defaultdict(list)
    columns = ("league", "league__name", Subquery(entry.values("sort_key")))
    for league_id, name, key in fellows.exclude(player=player).values_list(*columns):
        if key is not None:
            keys[league_id, name].append(key)
    found = [
        Climb(
            *league,
            rank=1 + sum(key < now for key in others),
            out_of=1 + len(others),
            places=sum(now <= key < before for key in others),
        )
        for league, others in keys.items()
    ]
    return sorted(found, key=lambda climb: (-climb.places, climb.rank, climb.league_name))


def leaving_version(player: Player, members: list[Player]) -> str:
    """What a Leave button stands for: who leaves and, for an owner, who takes over."""
    succession = members[:2] if members[:1] == [player] else []
    return " ".join(str(each.pk) for each in (player, *succession))


def deleting_version(league: League, members: list[Player]) -> str:
    """What the confirmation shows: the league's size and name."""
    return f"{len(members)} {league.name}"


def _memberships(league: League) -> QuerySet[Membership]:
    in_good_standing = league.memberships.filter(player__is_banned=False)
    return in_good_standing.select_related("player").order_by("pk")
