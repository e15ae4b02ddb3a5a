"""Keeping each player's attendance equal to what their dailies say."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date

from django.db.models import QuerySet

from games.infra.inserting import insert_rows, or_update
from games.infra.prepared import Prepared, Slot
from games.runs.models import Attendance
from games.runs.queries.records import dailies_played
from games.runs.streaks import PLAYED, PlayedDays

ATTENDANCE_COLUMNS = ("player_id", "game", "first", "marks")


def mark_played(game: str, days: Mapping[int, date]) -> None:
    """Add a day for each of these players, by their ids. The caller has locked them."""
    spans: defaultdict[int, list[tuple[date, str]]] = defaultdict(list)
    for player_id, first, marks in _attendances(list(days), game):
        spans[player_id] += [(first, marks), (days[player_id], PLAYED)]
    if without := [player_id for player_id in days if player_id not in spans]:
        for player_id, day in dailies_played(without, game):
            spans[player_id].append((day, PLAYED))
    rows = [attendance_row(player_id, game, PlayedDays(own)) for player_id, own in spans.items()]
    overwriting = or_update("player_id, game", ('"first"', "marks"))
    insert_rows(Attendance, ATTENDANCE_COLUMNS, rows, overwriting)


def attendance_row(player_id: int, game: str, days: PlayedDays) -> tuple[object, ...]:
    return player_id, game, str(days.first), days.marks


@Prepared
def _attendances(player_ids: Slot, game: Slot) -> QuerySet[Attendance, tuple[int, date, str]]:
    attendances = Attendance.objects.filter(player__in=player_ids, game=game)
    return attendances.values_list("player", "first", "marks")
