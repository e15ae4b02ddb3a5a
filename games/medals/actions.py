"""Storing the medals of closed leaderboards. No reader waits for this, or depends on it."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Min
from django.utils import timezone

from games.dailies.models import Day
from games.engine.rules import Rules, rules_for
from games.infra.batching import paced_batches
from games.infra.inserting import insert_rows
from games.infra.jobs import Queue, job
from games.leaderboards.models import BoardVersion, Entry
from games.leaderboards.periods import Period, Span, parse_period
from games.leaderboards.queries.leaderboards import Placing
from games.leaderboards.queries.podiums import PLACES
from games.leaderboards.scoring import board_name, private_board, sort_key
from games.medals.models import Award, Ceremony, LateChange
from games.medals.queries import (
    Kind,
    last_closed_date,
    medal_for,
    period_with_medals,
    periods_between,
)

_ROWS_A_BATCH = 1000
_DAY = timedelta(days=1)


def note_changes(boards: Iterable[str]) -> None:
    today = timezone.localdate()
    periods = ((board.partition("/")[0], period_with_medals(board)) for board in boards)
    if late := {(game, each.slug) for game, each in periods if each and each.last < today}:
        insert_rows(LateChange, ("game", "period"), list(late))


def has_medals_due(game: str) -> bool:
    is_current = Ceremony.objects.filter(game=game, last=last_closed_date(game)).exists()
    return not is_current or LateChange.objects.filter(game=game).exists()


@job(Queue.STANDINGS)
def award_medals(game: str) -> None:
    rules, closed_by = rules_for(game), last_closed_date(game)
    first = Day.objects.filter(game=game).aggregate(first=Min("date", default=closed_by))["first"]
    ceremony, _ = Ceremony.objects.get_or_create(game=game, defaults={"last": first - _DAY})
    # Only these are removed afterwards, as a change that commits meanwhile may not have been seen.
    changes = dict(LateChange.objects.filter(game=game).values_list("pk", "period"))
    due = set(map(parse_period, set(changes.values())))
    due |= periods_between(ceremony.last + _DAY, closed_by)
    for (period,) in paced_batches([each for each in due if each.last <= closed_by], 1):
        _award(rules, period)
    # After a change of time zone this can be a step back, so that a day is awarded again.
    Ceremony.objects.filter(game=game).update(last=closed_by)
    for batch in paced_batches(list(changes), _ROWS_A_BATCH):
        LateChange.objects.filter(pk__in=batch).delete()


def _award(rules: Rules, period: Period) -> None:
    board = board_name(rules.name, period)
    versions = BoardVersion.objects.filter(board__in=[board, private_board(board)])
    read = set(versions.values_list("board", "size", "stamp"))
    earned = _placed(board, sum(size for name, size, _ in read if name == board))
    if period.span is Span.DAY:
        earned |= _perfect(rules, board)
    awards = Award.objects.filter(game=rules.name, period=period.slug)
    stored = {(player, kind): pk for pk, player, kind in awards.values_list("pk", "player", "kind")}
    for lost in paced_batches([stored[each] for each in stored.keys() - earned], _ROWS_A_BATCH):
        Award.objects.filter(pk__in=lost).delete()
    won = [(*each, rules.name, period.slug) for each in earned - stored.keys()]
    for batch in paced_batches(won, _ROWS_A_BATCH):
        insert_rows(Award, ("player_id", "kind", "game", "period"), batch, "ON CONFLICT DO NOTHING")
    if set(versions.values_list("board", "size", "stamp")) != read:
        # Another job may have dealt with that change already, and this one has written over it.
        LateChange.objects.create(game=rules.name, period=period.slug)


def _placed(board: str, size: int) -> set[tuple[int, str]]:
    """Each medal for a place, with its player's id."""
    entries = Entry.objects.filter(board=board).order_by("sort_key")
    places = max(PLACES, size // 10)
    for last in entries.values_list("sort_key", flat=True)[places - 1 : places]:
        entries = entries.filter(sort_key__lte=last)
    ranks: dict[int, int] = {}
    return {
        (player_id, kind.value)
        for position, (key, player_id) in enumerate(entries.values_list("sort_key", "player"), 1)
        if (kind := medal_for(Placing(ranks.setdefault(key, position), size)))
    }


def _perfect(rules: Rules, board: str) -> set[tuple[int, str]]:
    if rules.perfect_score is None:
        return set()
    merit = rules.merit(rules.perfect_score)
    entries = Entry.objects.filter(
        board__in=[board, private_board(board)],
        sort_key__range=(sort_key(merit, 0), sort_key(merit - 1, 0) - 1),
    )
    return {(player_id, Kind.PERFECT.value) for (player_id,) in entries.values_list("player")}
