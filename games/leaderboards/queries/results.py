"""Runs of one game, as the leaderboards score them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from games.accounts.models import Player
from games.dailies.models import Day
from games.engine.rules import rules_for
from games.infra.prepared import Prepared, Slot
from games.leaderboards.scoring import DayResult, Standing, standing_of
from games.runs.models import Run

_COLUMNS = ("day__date", "pk", "score", "time_ms", "puzzle_set__generator")


def ranked_results(player_ids: list[int], game: str) -> dict[int, list[DayResult]]:
    """The dailies of accounts, private or not, by player id."""
    results = defaultdict(list)
    for player_id, *fields in _ranked(player_ids, game):
        results[player_id].append(DayResult(*fields))
    return dict(results)


def results_of_day(player_ids: list[int], day: Day) -> list[tuple[int, bool, DayResult]]:
    """Each account's id, whether it is private, and its result of that day."""
    return [(row[0], row[1], DayResult(*row[2:])) for row in _ranked_on(player_ids, day.pk)]


def guest_results(guest_id: int, game: str, open_at: datetime | None) -> list[DayResult]:
    """What would rank if the guest had an account: of all days, or of those open at a moment."""
    return [
        DayResult(*fields)
        for closes_at, *fields in _rankable(guest_id, game)
        if open_at is None or closes_at > open_at
    ]


def event_standings(runs: QuerySet[Run], game: str) -> Iterator[tuple[int, str, Standing]]:
    """The player's id, the event's id and the standing of each of these runs of events."""
    columns = ("player", "event", "pk", "score", "time_ms")
    for player_id, event_id, *result in runs.filter(game=game).values_list(*columns):
        yield player_id, event_id, standing_of(rules_for(game), *result)


@Prepared
def private_among(player_ids: Slot) -> QuerySet[Player, tuple[int]]:
    return Player.objects.filter(pk__in=player_ids, is_private=True).values_list("pk")


@Prepared
def _ranked(player_ids: Slot, game: Slot) -> QuerySet[Run, Any]:
    runs = Run.objects.rankable().filter(player__in=player_ids, game=game, player__is_guest=False)
    return runs.values_list("player", *_COLUMNS)


@Prepared
def _ranked_on(player_ids: Slot, day_id: Slot) -> QuerySet[Run, Any]:
    runs = Run.objects.rankable().filter(player__in=player_ids, day=day_id, player__is_guest=False)
    return runs.values_list("player", "player__is_private", *_COLUMNS)


@Prepared
def _rankable(player_id: Slot, game: Slot) -> QuerySet[Run, Any]:
    runs = Run.objects.rankable().filter(player=player_id, game=game)
    return runs.values_list("day__closes_at", *_COLUMNS)
