from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import (
    data_wanted,
    eligibility_changed,
)
from games.dailies.models import Day
from games.leaderboards.actions.standings import add_day, refresh_locked, refresh_standings
from games.leaderboards.scoring import private_board
from games.runs.models import Run
from games.runs.signals import runs_ended


@receiver(runs_ended)
def rank_ended_runs(runs: Sequence[Run], is_late: bool = False, **_: Any) -> None:
    # A ghost or archive run can end on the same set as a daily one, and may have no day.
    counting = [run for run in runs if run.counting]
    if counting and (contest := counting[0].contest):
        player_ids = [run.player_id for run in counting]
        # A refresh may have put a late run on the longer leaderboards already.
        if isinstance(contest, Day) and not is_late:
            add_day(player_ids, contest)
        else:
            refresh_locked(player_ids, [contest.game], contest)


@receiver(eligibility_changed)
def refresh_player(player: Player, **_: Any) -> None:
    refresh_standings(player)


@receiver(data_wanted)
def export_entries(player: Player, **_: Any) -> Sections:
    rows = section(player.entries.all(), "board", "points", "score", "time_ms")
    suffix = private_board("")
    return {"leaderboards": (row | {"board": row["board"].removesuffix(suffix)} for row in rows)}
