"""Keeping each player's attendance equal to what their dailies say."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import TypeAlias

from django.db.models import QuerySet

from games.engine.rules import GAMES
from games.infra.inserting import insert_rows, or_update
from games.infra.prepared import Prepared, Slot
from games.runs.models import Attendance
from games.runs.queries.records import dailies_played
from games.runs.streaks import PLAYED, PlayedDays

ATTENDANCE_COLUMNS = ("player_id", "game", "first", "marks")

Spans: TypeAlias = dict[int, list[tuple[date, str]]]
"""By the player's id: first days, each with its marks."""


def mark_played(game: str, days: Mapping[int, date]) -> None:
    """Add a day for each of these players, by their ids. The caller has locked them."""
    spans: Spans = defaultdict(list)
    for player_id, first, marks in _attendances(list(days), game):
        spans[player_id] += [(first, marks), (days[player_id], PLAYED)]
    if without := [player_id for player_id in days if player_id not in spans]:
        spans |= _from_runs(without, game)
    _store(game, spans)


def recount_attendance(player_id: int) -> None:
    """For a locked player who has been given another's runs."""
    for game in GAMES:
        _store(game, _from_runs([player_id], game))


def _from_runs(player_ids: list[int], game: str) -> Spans:
    spans: Spans = defaultdict(list)
    for player_id, day in dailies_played(player_ids, game):
        spans[player_id].append((day, PLAYED))
    return spans


def _store(game: str, spans: Spans) -> None:
    if rows := [attendance_row(pk, game, PlayedDays(own)) for pk, own in spans.items()]:
        overwriting = or_update("player_id, game", ('"first"', "marks"))
        insert_rows(Attendance, ATTENDANCE_COLUMNS, rows, overwriting)


def attendance_row(player_id: int, game: str, days: PlayedDays) -> tuple[object, ...]:
    return player_id, game, str(days.first), days.marks


@Prepared
def _attendances(player_ids: Slot, game: Slot) -> QuerySet[Attendance, tuple[int, date, str]]:
    attendances = Attendance.objects.filter(player__in=player_ids, game=game)
    return attendances.values_list("player", "first", "marks")
