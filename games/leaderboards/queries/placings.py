"""A player's ranks on many leaderboards at once."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db.models import ExpressionWrapper, F, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Left, Length

from games.accounts.models import Player
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import BoardVersion, Entry, ScoreCount
from games.leaderboards.periods import Period, day_of
from games.leaderboards.queries.leaderboards import Placing
from games.leaderboards.queries.rankings import ahead_of
from games.leaderboards.scoring import TIME_BITS, own_board, private_board


def day_placings(player: Player, game: str, dates: Iterable[date]) -> dict[date, Placing]:
    """An account's placing on each of the dates on which it has one."""
    found = placings(player, game, map(day_of, dates))
    return {period.first: placing for period, placing in found.items()}


def placings(player: Player, game: str, periods: Iterable[Period]) -> dict[Period, Placing]:
    """An account's placing in each of the periods in which it has one, in a single query.

    A private player gets those that they would have, in a field that includes them.
    """
    boards = {own_board(game, period, player.is_private): period for period in periods}
    if not boards:
        return {}
    found = _placings(player.pk, list(boards), 1 << TIME_BITS, is_private=player.is_private)
    return {
        boards[board]: Placing(ahead + 1, (out_of or 0) + player.is_private)
        for board, ahead, out_of in found
    }


@Prepared
def _placings(
    player_id: Slot, boards: Slot, keys_a_merit: Slot, *, is_private: bool
) -> QuerySet[Entry, Any]:
    suffix = private_board("") if is_private else ""
    same_board = {"board": OuterRef("public_board")}
    better = ScoreCount.objects.filter(**same_board, merit__gt=OuterRef("merit"))
    quicker = Entry.objects.filter(
        **same_board, sort_key__gte=OuterRef("first_key"), sort_key__lt=OuterRef("sort_key")
    )
    size = Subquery(BoardVersion.objects.filter(**same_board).values("size"))
    entries = Entry.objects.filter(player=player_id, board__in=boards).annotate(
        public_board=Left("board", Length("board") - len(suffix)),
        first_key=F("sort_key") - F("time_ms"),
        merit=ExpressionWrapper(-F("first_key") / keys_a_merit, IntegerField()),
    )
    return entries.values_list("board", ahead_of(better, quicker), size)
