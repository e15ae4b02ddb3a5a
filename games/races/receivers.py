from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import (
    activity_wanted,
    data_wanted,
    eligibility_changed,
    player_deleted,
    player_erasing,
    players_merged,
)
from games.infra.signals import tidying
from games.races.actions.finishing import finish_race_if_done, lock_unfinished_races_of
from games.races.actions.races import lock_rooms_of, resign_races
from games.races.actions.rooms import delete_unused_rooms
from games.races.models import Seat
from games.runs.models import Run
from games.runs.signals import runs_ended


@receiver(runs_ended)
def finish_races(runs: Sequence[Run], **_: Any) -> None:
    for race_id in {run.race_id for run in runs if run.race_id}:
        finish_race_if_done(race_id)


@receiver(players_merged)
def hand_over_seats(guest: Player, account: Player, **_: Any) -> None:
    lock_rooms_of(guest)
    hand_over(guest.seats.all(), account)


@receiver(eligibility_changed)
def withdraw_if_banned(player: Player, **_: Any) -> None:
    if player.is_banned:
        lock_rooms_of(player)
        resign_races(player)


@receiver(player_deleted)
def give_up_seats(player: Player, **_: Any) -> None:
    lock_rooms_of(player)
    player.seats.all().delete()


@receiver(player_erasing)
def wait_for_results(player: Player, **_: Any) -> None:
    lock_unfinished_races_of(player)


@receiver(data_wanted)
def export_rooms(player: Player, **_: Any) -> Sections:
    return {"race_rooms": section(player.seats.all(), "room__game", "room__created_at")}


@receiver(activity_wanted)
def has_sat_lately(since: datetime, **_: Any) -> Exists:
    return Exists(Seat.objects.filter(present_until__gte=since, player=OuterRef("pk")))


@receiver(tidying)
def remove_rooms(**_: Any) -> int:
    return delete_unused_rooms()
