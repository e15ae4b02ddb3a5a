from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, players_merged
from games.ratings.actions import merge_ratings, rate_fresh_run
from games.ratings.queries import rating_of
from games.runs.models import Mode, Run
from games.runs.signals import record_wanted, runs_ended
from games.trust.queries import FRESH_MODES


@receiver(runs_ended)
def rate_ended_runs(runs: Sequence[Run], **_: Any) -> None:
    for run in runs:
        # Training knows its puzzles' difficulties, and rates its own runs as they end.
        if run.mode in FRESH_MODES and run.mode != Mode.TRAINING and run.number:
            rate_fresh_run.enqueue(run.pk)


@receiver(record_wanted)
def tell_rating(player: Player, game: str, **_: Any) -> dict[str, Any]:
    rating = rating_of(player.pk, game)
    return {"rating": rating and {name: round(each) for name, each in rating._asdict().items()}}


@receiver(players_merged)
def hand_over_ratings(guest: Player, account: Player, **_: Any) -> None:
    merge_ratings(guest, account)


@receiver(data_wanted)
def export_ratings(player: Player, **_: Any) -> Sections:
    rows = player.rated_runs.order_by("at")
    return {"ratings": section(rows, "run", "game", "at", "value", "deviation")}
