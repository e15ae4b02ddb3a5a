"""Keeps players' leaderboard entries equal to what their ranked runs say."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from itertools import chain
from typing import Any, TypeAlias

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day, Event
from games.engine.rules import GAMES
from games.infra import notifications
from games.infra.batching import batches
from games.infra.inserting import insert_rows, or_update
from games.infra.prepared import Prepared, Slot
from games.leaderboards.actions.versions import RowChange, record_changes
from games.leaderboards.models import Entry
from games.leaderboards.periods import Period, Span, days_of, event_period, form_until, periods_of
from games.leaderboards.queries.results import (
    event_standings,
    private_among,
    ranked_results,
    results_of_day,
)
from games.leaderboards.scoring import (
    Standing,
    board_name,
    combine,
    own_board,
    private_board,
    standings,
    with_day,
)
from games.leaderboards.signals import WeekEntry, weeks_entered
from games.runs.models import Run

Rows: TypeAlias = Mapping[tuple[int, str], Standing]
"""Standings by player id and leaderboard."""
Scope: TypeAlias = date | Day | Event | None
"""The leaderboards that a date or a contest counts for. None is all of them."""

_PLAYERS_A_BATCH = 200
_COLUMNS = ("player_id", "board", *Standing._fields)


def standings_topic(game: str) -> str:
    """The topic that says that a row changed on one of the game's leaderboards."""
    return f"standings/{game}"


def refresh_standings(player: Player, game: str | None = None, on: Scope = None) -> None:
    """Call after any change to which of the player's runs rank. `game` and `on` narrow the work."""
    refresh_players([player.pk], [game] if game else list(GAMES), on)


def refresh_day(day: Day | Event) -> None:
    """Refresh everyone who played the day or event, once its voiding or restoring is committed.

    It is safe to repeat. Each batch is its own transaction, so that play goes on meanwhile.
    """
    runs = day.runs.filter(counting=True)  # Guests too: one may be signing up right now.
    player_ids = sorted(runs.values_list("player", flat=True))
    for batch in batches(player_ids, _PLAYERS_A_BATCH):
        refresh_players(batch, [day.game], day)


@transaction.atomic(savepoint=False)
def refresh_players(player_ids: Collection[int], games: Collection[str], on: Scope) -> None:
    """Refresh several players at once. It locks leaderboards, so call it last in a transaction."""
    Player.objects.lock_all(player_ids)
    refresh_locked(list(player_ids), games, on)


def refresh_locked(player_ids: list[int], games: Collection[str], on: Scope) -> None:
    """The same, in a transaction that has locked the players already."""
    today, on = timezone.localdate(), on.date if isinstance(on, Day) else on
    private = {player_id for (player_id,) in private_among(player_ids)}
    changes: list[RowChange] = []
    for game in games:
        stored = _stored(player_ids, game, on, today, any_private=bool(private))
        changes += _enter(game, stored, _earned(player_ids, game, on, today), private)
    if changes:
        record_changes(changes)


def add_day(player_ids: list[int], day: Day) -> None:
    """Enter the runs of a day that these locked players have just ended.

    It adds to their rows, and reads no older run, so it takes no longer for a long history.
    """
    if not (results := results_of_day(player_ids, day)):
        return
    game, form = day.game, form_until(timezone.localdate())
    own_day, week, month, *_ = periods = [*periods_of(day.date), form]
    summed = {period: days_of(period) for period in (week, month, form)}
    read = {*periods, *chain.from_iterable(summed.values())}
    private = {player_id for player_id, is_private, _ in results if is_private}
    boards = {own_board(game, each, flag): each for each in read for flag in {False, bool(private)}}
    rows: defaultdict[int, dict[Period, Standing]] = defaultdict(dict)
    for player_id, board, *fields in _entries_on(player_ids, list(boards)):
        rows[player_id][boards[board]] = Standing(*fields)
    if any(own_day in own for own in rows.values()):
        refresh_locked(player_ids, [game], day)  # An ending is being announced a second time.
        return
    stored, earned = {}, []
    for player_id, _, result in results:
        own = rows[player_id]
        for period, standing in with_day(GAMES[game], own, result, summed).items():
            earned.append((player_id, period, standing))
            if period in own:
                stored[player_id, own_board(game, period, player_id in private)] = own[period]
    if changes := _enter(game, stored, earned, private):
        record_changes(changes)


def _enter(
    game: str, stored: Rows, earned: Iterable[tuple[int, Period, Standing]], private: set[int]
) -> list[RowChange]:
    rows, entered = {}, []
    for player_id, period, standing in earned:
        row = (player_id, own_board(game, period, player_id in private))
        rows[row] = standing
        if period.span is Span.WEEK and row not in stored and player_id not in private:
            entered.append(WeekEntry(game, period, player_id))
    if entered:
        weeks_entered.send(Entry, entries=entered)
    return _store(game, stored, rows)


@transaction.atomic
def refresh_form(player_ids: Collection[int], game: str) -> None:
    """Refresh the players' form alone. It reads their rows of its days, and no older run."""
    Player.objects.lock_all(player_ids)
    form = form_until(timezone.localdate())
    board = board_name(game, form)
    # Each leaderboard that is read, with the form leaderboard that it belongs to.
    forms = {board_name(game, period): board for period in (form, *days_of(form))}
    if private_among(list(player_ids)):
        forms |= {private_board(name): private_board(board) for name in forms}
    stored, days = {}, defaultdict(list)
    for player_id, on_board, *fields in _entries_on(list(player_ids), list(forms)):
        if on_board == forms[on_board]:
            stored[player_id, on_board] = Standing(*fields)
        else:
            days[player_id, forms[on_board]].append(Standing(*fields))
    earned = {row: combine(Span.FORM, own) for row, own in days.items()}
    if changes := _store(game, stored, earned):
        record_changes(changes)


def _earned(
    player_ids: list[int], game: str, on: date | Event | None, today: date
) -> Iterator[tuple[int, Period, Standing]]:
    if not isinstance(on, Event):
        for player_id, results in ranked_results(player_ids, game).items():
            for period, standing in standings(GAMES[game], results, today).items():
                if on is None or period.span is Span.FORM or period.first <= on <= period.last:
                    yield player_id, period, standing
    if not isinstance(on, date):
        runs = (on.runs if on else Run.objects).rankable_in_events()
        of_accounts = runs.filter(player__in=player_ids, player__is_guest=False)
        for player_id, event_id, standing in event_standings(of_accounts, game):
            yield player_id, event_period(event_id), standing


def _stored(
    player_ids: list[int], game: str, on: date | Event | None, today: date, *, any_private: bool
) -> Rows:
    if on:
        if isinstance(on, Event):
            periods = [event_period(on.pk)]
        else:
            periods = [*periods_of(on), form_until(today)]
        boards = [board_name(game, period) for period in periods]
        if any_private:
            boards += [private_board(board) for board in boards]
        rows = _entries_on(player_ids, boards)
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
