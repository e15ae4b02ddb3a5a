from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils import timezone

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import (
    activity_wanted,
    data_wanted,
    guest_retired,
    player_erasing,
    players_merged,
    signed_out,
)
from games.dailies.models import FOR_ONE_RUN, PuzzleSet
from games.infra.signals import tidying
from games.runs.actions.attending import mark_played, recount_attendance
from games.runs.actions.connecting import release_runs
from games.runs.actions.tidying import remove_unused_sets
from games.runs.models import Mode, Run
from games.runs.queries.export import exported_runs
from games.runs.signals import runs_ended

RUNS_ERASED_AT_ONCE = 50


@receiver(runs_ended)
def publish_practice_set(runs: Sequence[Run], **_: Any) -> None:
    puzzle_set = runs[0].puzzle_set
    if puzzle_set.purpose in FOR_ONE_RUN and puzzle_set.public_at is None:
        PuzzleSet.objects.filter(pk=puzzle_set.pk).update(public_at=timezone.now())


@receiver(runs_ended)
def mark_attendance(runs: Sequence[Run], **_: Any) -> None:
    dailies = [run for run in runs if run.mode == Mode.DAILY and run.played]
    if dailies and (day := dailies[0].day):
        mark_played(day.game, [run.player_id for run in dailies], day.date)


@receiver(signed_out)
def close_run_sockets(
    player: Player, credential: str | None, keep: str | None = None, **_: Any
) -> None:
    release_runs(player, credential, keep)


@receiver(guest_retired)
def keep_off_closed_leaderboards(guest: Player, **_: Any) -> None:
    guest.runs.filter(counting=True, closes_at__lte=timezone.now()).update(counting=False)


@receiver(players_merged)
def hand_over_runs(guest: Player, account: Player, **_: Any) -> None:
    # The unique constraint decides which daily counts, as the account may be starting it just now.
    second_goes = hand_over(guest.runs.filter(counting=True), account)
    guest.runs.filter(pk__in=second_goes).update(counting=False)
    begun_days = account.runs.filter(counting=True).values("day")
    guest.runs.filter(day__in=begun_days).update(fresh=False)
    guest.runs.update(player=account)
    recount_attendance(account.pk)


@receiver(player_erasing)
def erase_some_runs(player: Player, **_: Any) -> bool:
    run_ids = list(player.runs.values_list("pk", flat=True)[: RUNS_ERASED_AT_ONCE + 1])
    Run.objects.filter(pk__in=run_ids[:RUNS_ERASED_AT_ONCE]).only("pk").delete()
    return len(run_ids) > RUNS_ERASED_AT_ONCE


@receiver(data_wanted)
def export_runs(player: Player, **_: Any) -> Sections:
    attendance = section(player.attendances.all(), "game", "first", "marks")
    return {"runs": exported_runs(player), "attendance": attendance}


@receiver(activity_wanted)
def has_seen_a_puzzle_or_begun_lately(since: datetime, **_: Any) -> Exists:
    runs = Run.objects.filter(player=OuterRef("pk"))
    return Exists(runs.filter(Q(number__gt=0) | Q(begins_at__gte=since)))


@receiver(tidying)
def remove_practice_sets(**_: Any) -> int:
    return remove_unused_sets()
