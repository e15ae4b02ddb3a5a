"""Finding runs, and who may see one."""

import re

from django.db.models import QuerySet

from games.accounts.models import Player
from games.dailies.models import Day, PuzzleSet
from games.dailies.queries import opened_set
from games.engine.values import Millis
from games.errors import NotFoundError
from games.infra.prepared import Prepared, Slot
from games.runs.models import Run

RUN_ID = re.compile("[0-9a-f]{20}")


_UNKNOWN = "There is no such run, or it is not public yet."


def find_run(run_id: str) -> Run:
    """The run, whoever is asking. `require_visible` decides who may be shown it."""
    runs = Run.objects.select_related("puzzle_set", "day", "player").filter(player__deleted_at=None)
    if RUN_ID.fullmatch(run_id) and (run := runs.filter(pk=run_id).first()):
        return run
    raise NotFoundError(_UNKNOWN)


def require_visible(run: Run, viewer: Player | None) -> Run:
    """To anyone but its player, a run does not exist until it has ended and its set is public."""
    if run.player == viewer or (run.ended_at and run.puzzle_set.is_public):
        return run
    raise NotFoundError(_UNKNOWN)


def require_listed(run: Run, viewer: Player | None) -> Run:
    """A visible run, or a secret one on a leaderboard, of which only its row may be shown."""
    try:
        return require_visible(run, viewer)
    except NotFoundError:
        if Run.objects.ranked().filter(pk=run.pk).exists():
            return run
        raise


def open_runs(player: Player) -> list[Run]:
    return list(player.runs.open().select_related("day").defer("log").order_by("begins_at"))


def overdue_ids(runs: QuerySet[Run], cutoff: Millis, most: int | None = None) -> list[str]:
    """Those of the runs that were due by the cutoff, grouped by set."""
    found = runs.filter(ended_at=None, due_ms__lte=cutoff).values_list("puzzle_set", "pk")
    # Sorted here, or the database might walk the index of sets instead of that of open runs.
    return [run_id for _, run_id in sorted(found[:most])]


@Prepared
def any_overdue_on(day_id: Slot, cutoff: Slot) -> QuerySet[Run, tuple[str]]:
    return Run.objects.open().filter(day=day_id, due_ms__lte=cutoff).values_list("pk")[:1]


@Prepared
def counting_run(player_id: Slot, day_id: Slot) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, day=day_id, counting=True)


@Prepared
def runs_by_id(run_ids: Slot) -> QuerySet[Run]:
    return Run.objects.filter(pk__in=run_ids)


def load_sets(runs: list[Run]) -> None:
    """Give runs that share a set that set and their day, without parsing a daily's again."""
    day_id = next((run.day_id for run in runs if run.day_id), None)
    day = _day.first(day_id) if day_id else None
    puzzle_set = opened_set(day) if day else PuzzleSet.objects.get(pk=runs[0].puzzle_set_id)
    for run in runs:
        run.day, run.puzzle_set = day if run.day_id else None, puzzle_set


@Prepared
def _day(day_id: Slot) -> QuerySet[Day]:
    return Day.objects.filter(pk=day_id)
