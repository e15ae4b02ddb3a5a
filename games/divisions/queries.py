"""A player's tier, and how their division stands."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery

from games.accounts.models import Player
from games.divisions.models import DivisionSeat
from games.divisions.tiers import QUORUM, SEATS, TIERS, Zone, movers, next_tier, zone_between
from games.engine.rules import rules_for
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import Entry
from games.leaderboards.periods import Period, week_of
from games.leaderboards.queries.leaderboards import Leaderboard, Row
from games.leaderboards.scoring import board_name


class Member(NamedTuple):
    row: Row
    tier: int
    zone: Zone | None
    """Where they would go if the week ended now."""


@dataclass(frozen=True)
class Table:
    """A division as one of its players sees it."""

    week: Period
    tier: int
    """The player's own."""
    seated_tier: int
    members: list[Member]
    own: Member | None
    """None while the player has no ranked run in the week."""

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def movers(self) -> int:
        return movers(self.size)

    @property
    def players_wanted(self) -> int:
        """How many more it takes before anybody moves."""
        return max(0, QUORUM - self.size)

    @property
    def points_to_go_up(self) -> int | None:
        can_rise = self.own and self.own.zone is not Zone.UP and self.tier < TIERS[-1]
        return self._points_to_pass(self.movers) if can_rise and self.movers else None

    @property
    def points_to_stay(self) -> int | None:
        is_falling = self.own and self.own.zone is Zone.DOWN
        return self._points_to_pass(self.size - self.movers) if is_falling else None

    def _points_to_pass(self, place: int) -> int:
        assert self.own
        return self.members[place - 1].row.points - self.own.row.points + 1


def table_of(player: Player, game: str, on: date) -> Table | None:
    """The player's division in that date's week, if they have a seat and are not private."""
    week = week_of(on)
    seat = _seat.first(player.pk, game, week.first)
    if seat is None or seat.division is None or player.is_private:
        return None
    tiers = dict(_tiers_in(seat.division.pk))
    rows = Leaderboard(rules_for(game), week, league=seat.division).page_after(None, SEATS).rows
    members = {}
    for row in rows:
        # Someone may have been seated between the two reads.
        tier = tiers.get(row.place.player_id, seat.division.tier)
        zone = zone_between(tier, next_tier(tier, row.rank, len(rows)))
        members[row.place.player_id] = Member(row, tier, zone)
    return Table(week, seat.tier, seat.division.tier, [*members.values()], members.get(player.pk))


@Prepared
def _seat(player_id: Slot, game: Slot, monday: Slot) -> QuerySet[DivisionSeat]:
    seats = DivisionSeat.objects.filter(player=player_id, game=game, monday=monday)
    return seats.select_related("division")


@Prepared
def _tiers_in(division_id: Slot) -> QuerySet[DivisionSeat, tuple[int, int]]:
    return DivisionSeat.objects.filter(division=division_id).values_list("player", "tier")


def division_rank(player: Player, game: str, on: date) -> int | None:
    """The rank that `table_of` would give the player, without the rest of the table."""
    week = week_of(on)
    keys = dict(_fellows_keys(player.pk, game, week.first, board_name(game, week)))
    own = keys.get(player.pk)
    return None if own is None else 1 + sum(key < own for key in keys.values() if key is not None)


@Prepared
def _fellows_keys(
    player_id: Slot, game: Slot, monday: Slot, board: Slot
) -> QuerySet[DivisionSeat, tuple[int, int | None]]:
    own = DivisionSeat.objects.filter(player=player_id, game=game, monday=monday)
    # Each is looked up by its whole key, or SQLite would read the whole leaderboard.
    entry = Entry.objects.filter(player=OuterRef("player"), board=board)
    fellows = DivisionSeat.objects.filter(division=Subquery(own.values("division")))
    return fellows.values_list("player", Subquery(entry.values("sort_key")))


def tier_of(player: Player, game: str) -> int:
    return (_latest_tier.first(player.pk, game) or TIERS)[0]


@Prepared
def _latest_tier(player_id: Slot, game: Slot) -> QuerySet[DivisionSeat, Any]:
    settled = DivisionSeat.objects.filter(player=player_id, game=game, next_tier__isnull=False)
    return settled.order_by("-monday").values_list("next_tier")[:1]


def tiers_before(player_ids: list[int], game: str, monday: date) -> dict[int, int]:
    """By player id, the tier in which the settled weeks before that one have left them."""
    settled = DivisionSeat.objects.filter(
        player=OuterRef("pk"), game=game, monday__lt=monday, next_tier__isnull=False
    )
    latest = Subquery(settled.order_by("-monday").values("next_tier")[:1])
    found = dict(Player.objects.filter(pk__in=player_ids).values_list("pk", latest))
    return {pk: found.get(pk) or TIERS[0] for pk in player_ids}


def players_by_tier_before(game: str, monday: date) -> Counter[int]:
    """How many players of each tier had a seat in the week before."""
    seats = DivisionSeat.objects.filter(
        division__week__game=game, division__week__monday=monday - timedelta(weeks=1)
    )
    return Counter(dict(seats.values_list("tier").annotate(Count("pk"))))
