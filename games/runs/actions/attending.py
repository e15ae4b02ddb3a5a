"""Keeping each player's attendance equal to what their dailies say."""

from collections import defaultdict
from datetime import date
from typing import Any, TypeAlias

from django.db.models import Case, Exists, FilteredRelation, OuterRef, Q, QuerySet, When

from games.accounts.models import Player
from games.engine.rules import GAMES
from games.infra.inserting import insert_rows, or_update
from games.infra.prepared import Prepared, Slot
from games.runs.models import Attendance, Mode, Run
from games.runs.queries.records import dailies_played
from games.runs.streaks import PLAYED, PlayedDays

ATTENDANCE_COLUMNS = ("player_id", "game", "first", "marks")

Spans: TypeAlias = dict[int, list[tuple[date, str]]]
"""By the player's id: first days, each with its marks."""


def mark_played(game: str, player_ids: list[int], on: date) -> None:
    """Add a day for each of these players, whom the caller has locked."""
    spans: Spans = {player_id: [(on, PLAYED)] for player_id in player_ids}
    uncounted = []
    for player_id, first, marks, has_earlier in _attendances(player_ids, game, on):
        if first:
            spans[player_id].append((first, marks))
        elif has_earlier:
            uncounted.append(player_id)
    _store(game, spans | (_from_runs(uncounted, game) if uncounted else {}))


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
def _attendances(player_ids: Slot, game: Slot, on: Slot) -> QuerySet[Player, Any]:
    """Each player's id and attendance, and whether they have a daily of another day."""
    own = FilteredRelation("attendances", condition=Q(attendances__game=game))
    others = Run.objects.filter(player=OuterRef("pk"), game=game, mode=Mode.DAILY).exclude(
        day__date=on
    )
    players = Player.objects.filter(pk__in=player_ids).annotate(own=own)
    return players.values_list(
        "pk", "own__first", "own__marks", Case(When(own=None, then=Exists(others)))
    )
