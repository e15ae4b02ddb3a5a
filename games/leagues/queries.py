"""Leagues as their members see them. To anyone else a league does not exist."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.errors import NotAllowedError, NotFoundError
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import Entry
from games.leaderboards.periods import Span, day_of, days_of, week_of
from games.leaderboards.scoring import Standing, board_name, combine, own_board, private_board
from games.leagues.models import League, Membership, Removal

_HEX = re.compile("[0-9a-f]+")
_LINE = ("-is_co_owner", F("seniority").asc(nulls_last=True), "pk")
_BEHIND_EVERYONE = 1 << 63
IN_LINE = Q(is_co_owner=True) | Q(player__pupil=None)
"""The memberships whose players can own the league."""
_OWNERS_DEEDS = {
    "delete": gettext_lazy("Only the league's owner can delete it."),
    "name_co_owners": gettext_lazy("Only the league's owner can name co-owners."),
    "choose_co_owners": gettext_lazy("Only the league's owner can choose its co-owners."),
    "remove_co_owner": gettext_lazy("Only the league's owner can remove a co-owner."),
}


class Climb(NamedTuple):
    league_id: str
    league_name: str
    rank: int
    out_of: int
    places: int


class Member(NamedTuple):
    pk: int
    """The player's."""
    name: str
    listed_name: str
    is_co_owner: bool
    is_in_line: bool

    @property
    def shown_name(self) -> str:
        return self.listed_name or self.name


def leagues_of(player: Player) -> QuerySet[League]:
    return League.objects.filter(pk__in=player.memberships.values("league")).order_by("name", "pk")


def is_league_id(text: str) -> bool:
    return bool(_HEX.fullmatch(text))


def visible_league(league_id: str, viewer: Player | None) -> League:
    well_formed = is_league_id(league_id)
    if viewer and well_formed and (league := _if_member.first(league_id, viewer.pk)):
        return league
    raise NotFoundError(_("There is no such league, or you are not in it."))


@Prepared
def _if_member(league_id: Slot, player_id: Slot) -> QuerySet[League]:
    return League.objects.filter(pk=league_id, memberships__player=player_id)


def owned_league(league_id: str, viewer: Player | None) -> League:
    league = visible_league(league_id, viewer)
    if not is_owner(league, viewer):
        raise NotAllowedError(_("Only the league's owner or a co-owner can do that."))
    return league


def require_the_owner(league: League, player: Player | None, deed: str) -> None:
    """For what not even a co-owner may do. A `deed` that is no code is taken as English words."""
    if player is None or owner_of(league) != player:
        raise NotAllowedError(_OWNERS_DEEDS.get(deed, f"Only the league's owner can {deed}."))


def is_owner(league: League, player: Player | None) -> bool:
    """Whether they are its owner or a co-owner."""
    return player is not None and bool(_if_running_it(league.pk, player.pk))


@Prepared
def _if_running_it(league_id: Slot, player_id: Slot) -> QuerySet[Membership, tuple[int]]:
    first = _memberships(league_id).filter(IN_LINE).values("pk")[:1]
    own = Membership.objects.filter(league=league_id, player=player_id)
    return own.filter(Q(is_co_owner=True) | Q(pk=Subquery(first))).values_list("pk")


def invited_league(invite: str) -> League:
    if _HEX.fullmatch(invite) and (league := League.objects.filter(invite=invite).first()):
        return league
    raise NotFoundError(_("This invitation is unknown, or has been replaced. Ask for a new link."))


def members_of(league: League) -> list[Player]:
    """The owner first if there is one, then the co-owners, then the others as they joined."""
    return [membership.player for membership in memberships_of(league)]


def memberships_of(league: League) -> list[Membership]:
    """In the order of `members_of`."""
    memberships = list(_memberships(league).select_related("player__pupil"))
    owner = owner_of(league)
    return sorted(memberships, key=lambda membership: membership.player != owner)


def roll_of(league: League) -> list[Member]:
    """In the order of `members_of`, and with no more of each than a page shows."""
    roll = [Member(*row) for row in _roll(league.pk)]
    owner = next((each for each in roll if each.is_in_line), None)
    return sorted(roll, key=lambda each: each is not owner)


@Prepared
def _roll(league_id: Slot) -> QuerySet[Membership, Any]:
    columns = ("player", "player__name", "listed_name", "is_co_owner")
    return _memberships(league_id).values_list(*columns, ExpressionWrapper(IN_LINE, BooleanField()))


def owner_of(league: League) -> Player | None:
    """None while the owner is banned and nobody is in line."""
    first = _memberships(league).filter(IN_LINE).first()
    return first.player if first else None


def is_run_by_staff(league: League | None) -> bool:
    """Whether its titles may speak for the site. No league stands for the site itself."""
    return league is None or bool((owner := owner_of(league)) and owner.is_staff)


def first_in_line(league: League) -> Player:
    """The owner of a league that has one, or whoever would be but for a ban."""
    return league.memberships.filter(IN_LINE).order_by(*_LINE)[0].player


def owner_and_heir(league: League) -> list[Player]:
    """The owner and whoever would take over from them, as far as there are such."""
    return [membership.player for membership in _memberships(league).filter(IN_LINE)[:2]]


def role_of(membership: Membership, owner: Player | None) -> str:
    if membership.player == owner:
        return "owner"
    return "co-owner" if membership.is_co_owner else "member"


def is_from_roster(player: Player) -> bool:
    """It stays so after the pupil has taken the account over."""
    return hasattr(player, "pupil")


def requesters_of(league: League) -> list[Player]:
    """Those who wait for approval, the earliest first."""
    requests = league.requests.filter(player__is_banned=False).select_related("player")
    return [request.player for request in requests.order_by("pk")]


def leagues_awaited_by(player: Player) -> QuerySet[League]:
    return League.objects.filter(requests__player=player).order_by("name", "pk")


def removed_from(league: League) -> list[Player]:
    """Those whom the invitation does not admit, the latest first."""
    return [removal.player for removal in removals_of(league)]


def removals_of(league: League) -> QuerySet[Removal]:
    return league.removals.filter(player__is_banned=False).select_related("player").order_by("-pk")


def is_kept_out(league: League, player: Player) -> bool:
    return league.removals.filter(player=player).exists()


def climbs(player: Player, game: str, on: date) -> list[Climb]:
    """What the player's run of that day is worth in each league's week, the most places first.

    A league in which nobody else has played that week is left out.
    """
    week = week_of(on)
    boards = [own_board(game, day, player.is_private) for day in days_of(week)]
    days = {board: Standing(*fields) for board, *fields in _own_rows(player.pk, boards)}
    now = combine(Span.WEEK, list(days.values())).sort_key
    days.pop(own_board(game, day_of(on), player.is_private), None)
    before = combine(Span.WEEK, list(days.values())).sort_key if days else _BEHIND_EVERYONE
    either = [board_name(game, week), private_board(board_name(game, week))]
    keys = defaultdict(list)
    for league_id, name, key in _fellows_keys(player.pk, either):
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


@Prepared
def _own_rows(player_id: Slot, boards: Slot) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(player=player_id, board__in=boards)
    return entries.values_list("board", *Standing._fields)


@Prepared
def _fellows_keys(player_id: Slot, boards: Slot) -> QuerySet[Membership, Any]:
    # Each is looked up by its whole key, or SQLite would read the whole leaderboard.
    entry = Entry.objects.filter(player=OuterRef("player"), board__in=boards)
    leagues = Membership.objects.filter(player=player_id).values("league")
    fellows = Membership.objects.filter(league__in=leagues).exclude(player=player_id)
    return fellows.values_list("league", "league__name", Subquery(entry.values("sort_key")[:1]))


def leaving_version(player: Player, members: Sequence[Player | Member]) -> str:
    """What a Leave button stands for: who leaves and, for an owner, who takes over.

    `members` needs to hold only the owner and the heir.
    """
    succession = members[:2] if members and members[0].pk == player.pk else []
    return " ".join(str(each.pk) for each in (player, *succession))


def deleting_version(league: League, members: list[Player]) -> str:
    """What the confirmation shows: the league's size and name."""
    return f"{len(members)} {league.name}"


def _memberships(league: League | Slot) -> QuerySet[Membership]:
    in_good_standing = Membership.objects.filter(league=league, player__is_banned=False)
    return in_good_standing.select_related("player").order_by(*_LINE)
