"""Keeps players' leaderboard entries equal to what their ranked runs say."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import Any, TypeAlias

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.engine.rules import GAMES
from games.infra import notifications
from games.infra.batching import batches
from games.infra.inserting import insert_rows, or_update
from games.infra.prepared import Prepared, Slot
from games.leaderboards.actions.versions import RowChange, record_changes
from games.leaderboards.models import Entry
from games.leaderboards.periods import Period, Span, days_of, form_until, periods_of
from games.leaderboards.queries.results import ranked_results
from games.leaderboards.scoring import Standing, board_name, combine, standings
from games.leaderboards.signals import WeekEntry, weeks_entered

Rows: TypeAlias = Mapping[tuple[int, str], Standing]
"""Standings by player id and leaderboard."""

_PLAYERS_A_BATCH = 200
_COLUMNS = ("player_id", "board", *Standing._fields)


def standings_topic(game: str) -> str:
    """The topic that says that a row changed on one of the game's leaderboards."""
    return f"standings/{game}"


def refresh_standings(player: Player, game: str | None = None, on: date | None = None) -> None:
    """Call after any change to which of the player's runs rank. Game and date narrow the work."""
    refresh_players([player.pk], [game] if game else list(GAMES), on)


def refresh_day(day: Day) -> None:
    """Refresh everyone who played the day, once its voiding or restoring is committed.

    It is safe to repeat. Each batch is its own transaction, so that play goes on meanwhile.
    """
    runs = day.runs.filter(counting=True)  # Guests too: one may be signing up right now.
    player_ids = sorted(runs.values_list("player", flat=True))
    for batch in batches(player_ids, _PLAYERS_A_BATCH):
        refresh_players(batch, [day.game], day.date)


@transaction.atomic(savepoint=False)
def refresh_players(player_ids: Collection[int], games: Collection[str], on: date | None) -> None:
    """Refresh several players at once. It locks leaderboards, so call it last in a transaction."""
    Player.objects.lock_all(player_ids)
    refresh_locked(list(player_ids), games, on)


def refresh_locked(player_ids: list[int], games: Collection[str], on: date | None) -> None:
    """The same, in a transaction that has locked the players already."""
    today = timezone.localdate()
    changes: list[RowChange] = []
    entered: list[WeekEntry] = []
    for game in games:
        stored, earned = _stored(player_ids, game, on, today), {}
        for player_id, period, standing in _earned(player_ids, game, on, today):
            earned[row := (player_id, board_name(game, period))] = standing
            if period.span is Span.WEEK and row not in stored:
                entered.append(WeekEntry(game, period, player_id))
        changes += _store(game, stored, earned)
    if entered:
        weeks_entered.send(Entry, entries=entered)
    if changes:
        record_changes(changes)


@transaction.atomic
def refresh_form(player_ids: Collection[int], game: str) -> None:
    """Refresh the players' form alone. It reads their rows of its days, and no older run."""
    Player.objects.lock_all(player_ids)
    form = form_until(timezone.localdate())
    board = board_name(game, form)
    stored, days = {}, defaultdict(list)
    boards = [board, *(board_name(game, day) for day in days_of(form))]
    for player_id, on_board, *fields in _entries_on(list(player_ids), boards):
        if on_board == board:
            stored[player_id, board] = Standing(*fields)
        else:
            days[player_id].append(Standing(*fields))
    earned = {(player_id, board): combine(Span.FORM, own) for player_id, own in days.items()}
    if changes := _store(game, stored, earned):
        record_changes(changes)


def _earned(
    player_ids: list[int], game: str, on: date | None, today: date
) -> Iterator[tuple[int, Period, Standing]]:
    for player_id, results in ranked_results(player_ids, game).items():
        for period, standing in standings(GAMES[game], results, today).items():
            if on is None or period.span is Span.FORM or period.first <= on <= period.last:
                yield player_id, period, standing


def _stored(player_ids: list[int], game: str, on: date | None, today: date) -> Rows:
    if on:
        periods = (*periods_of(on), form_until(today))
        rows = _entries_on(player_ids, [board_name(game, period) for period in periods])
    else:
        entries = Entry.objects.filter(player__in=player_ids, board__startswith=f"{game}/")
        rows = list(entries.values_list(*_COLUMNS))
    return {(player_id, board): Standing(*fields) for player_id, board, *fields in rows}


@Prepared
def _entries_on(player_ids: Slot, boards: Slot) -> QuerySet[Entry, Any]:
    return Entry.objects.filter(player__in=player_ids, board__in=boards).values_list(*_COLUMNS)


def _store(game: str, stored: Rows, earned: Rows) -> list[RowChange]:
    """Turn the stored rows into the earned ones, and say what moved."""
    changes, written = [], []
    gone = defaultdict(list)
    for player_id, board in stored.keys() | earned.keys():
        old, new = stored.get((player_id, board)), earned.get((player_id, board))
        if old == new:
            continue
        if new:
            written.append((player_id, board, *new))
        else:
            gone[player_id].append(board)
        old_key, new_key = (row.sort_key if row else None for row in (old, new))
        changes.append(RowChange(board, player_id, old_key, new_key))
    for player_id, boards in gone.items():
        Entry.objects.filter(player=player_id, board__in=boards).delete()
    insert_rows(Entry, _COLUMNS, written, or_update("player_id, board", Standing._fields))
    if changes:
        notifications.notify(standings_topic(game), debounce=True)
    return changes
